// AVX-512's vectors of sixteen floats. vector_portable.inc says what each operation means.

struct Vec {
    __m512 v;
};

// Some operations are spelled with this mask, because GCC 12 warns about their plain forms.
inline constexpr __mmask16 all_lanes = 0xFFFF;

GLASSNET_INLINE Vec splat(float x) { return {_mm512_set1_ps(x)}; }
GLASSNET_INLINE Vec operator+(Vec a, Vec b) { return {_mm512_add_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec operator-(Vec a, Vec b) { return {_mm512_sub_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec operator*(Vec a, Vec b) { return {_mm512_mul_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec operator/(Vec a, Vec b) { return {_mm512_div_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec square_root(Vec x) { return {_mm512_maskz_sqrt_ps(all_lanes, x.v)}; }
GLASSNET_INLINE Vec multiply_add(Vec a, Vec b, Vec c) { return {_mm512_fmadd_ps(a.v, b.v, c.v)}; }
GLASSNET_INLINE Vec smaller(Vec a, Vec b) { return {_mm512_maskz_min_ps(all_lanes, a.v, b.v)}; }
GLASSNET_INLINE Vec larger(Vec a, Vec b) { return {_mm512_maskz_max_ps(all_lanes, a.v, b.v)}; }
GLASSNET_INLINE Vec where_less(Vec a, Vec b, Vec x) {
    return {_mm512_maskz_mov_ps(_mm512_cmp_ps_mask(a.v, b.v, _CMP_LT_OQ), x.v)};
}

struct Whole {
    GLASSNET_INLINE static Vec load(const float* from) { return {_mm512_loadu_ps(from)}; }
    GLASSNET_INLINE static void store(float* to, Vec x) { _mm512_storeu_ps(to, x.v); }
};

struct Part {
    __mmask16 mask;
    int count;

    GLASSNET_INLINE Vec load(const float* from) const {
        return {_mm512_maskz_loadu_ps(mask, from)};
    }
    GLASSNET_INLINE void store(float* to, Vec x) const { _mm512_mask_storeu_ps(to, mask, x.v); }
};

GLASSNET_INLINE Part first_lanes(int count) {
    return {static_cast<__mmask16>((1U << count) - 1), count};
}
