// AVX-512's 16-bit integers, with VNNI. pairs_portable.inc says what each operation means.

struct Pairs {
    __m512i v;
};

#if defined(__GNUC__)
using Words = std::int32_t __attribute__((vector_size(64)));
#else
using Words = __m512i;
#endif

struct Sums {
    Words v;
};

GLASSNET_INLINE Sums no_sums() { return {Words{}}; }
GLASSNET_INLINE Pairs load_pairs(const float* from) { return {_mm512_loadu_si512(from)}; }
GLASSNET_INLINE Pairs splat_pair(const float* from) { return {_mm512_set1_epi32(pair_at(from))}; }
GLASSNET_INLINE Sums dot_add(Pairs a, Pairs b, Sums sum) {
    return {Words(_mm512_dpwssd_epi32(__m512i(sum.v), a.v, b.v))};
}
GLASSNET_INLINE Vec to_floats(Sums sum) {
    return {_mm512_maskz_cvtepi32_ps(all_lanes, __m512i(sum.v))};
}
GLASSNET_INLINE void store_rounded(std::int16_t* to, Vec x) {
    const __m512i words = _mm512_maskz_cvtps_epi32(all_lanes, x.v);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to),
                        _mm512_maskz_cvtepi32_epi16(all_lanes, words));
}
