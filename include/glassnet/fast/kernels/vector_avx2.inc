// AVX2's vectors of eight floats. vector_portable.inc says what each operation means.

struct Vec {
    __m256 v;
};

GLASSNET_INLINE Vec splat(float x) { return {_mm256_set1_ps(x)}; }
GLASSNET_INLINE Vec operator+(Vec a, Vec b) { return {_mm256_add_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec operator-(Vec a, Vec b) { return {_mm256_sub_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec operator*(Vec a, Vec b) { return {_mm256_mul_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec operator/(Vec a, Vec b) { return {_mm256_div_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec square_root(Vec x) { return {_mm256_sqrt_ps(x.v)}; }
GLASSNET_INLINE Vec multiply_add(Vec a, Vec b, Vec c) { return {_mm256_fmadd_ps(a.v, b.v, c.v)}; }
GLASSNET_INLINE Vec smaller(Vec a, Vec b) { return {_mm256_min_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec larger(Vec a, Vec b) { return {_mm256_max_ps(a.v, b.v)}; }
GLASSNET_INLINE Vec where_less(Vec a, Vec b, Vec x) {
    return {_mm256_and_ps(_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ), x.v)};
}

struct Whole {
    GLASSNET_INLINE static Vec load(const float* from) { return {_mm256_loadu_ps(from)}; }
    GLASSNET_INLINE static void store(float* to, Vec x) { _mm256_storeu_ps(to, x.v); }
};

struct Part {
    __m256i mask;
    int count;

    GLASSNET_INLINE Vec load(const float* from) const { return {_mm256_maskload_ps(from, mask)}; }
    GLASSNET_INLINE void store(float* to, Vec x) const { _mm256_maskstore_ps(to, mask, x.v); }
};

GLASSNET_INLINE Part first_lanes(int count) {
    return {_mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)),
            count};
}
