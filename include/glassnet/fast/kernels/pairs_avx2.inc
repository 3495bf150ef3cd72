// AVX2's 16-bit integers. pairs_portable.inc says what each operation means.

struct Pairs {
    __m256i v;
};

// GCC keeps two copies of a sum whose type differs from the instruction's, and runs out of
// registers.
#if defined(__GNUC__)
using Words = std::int32_t __attribute__((vector_size(32)));
#else
using Words = __m256i;
#endif

struct Sums {
    Words v;
};

GLASSNET_INLINE Sums no_sums() { return {Words{}}; }
GLASSNET_INLINE Pairs load_pairs(const float* from) {
    return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from))};
}
GLASSNET_INLINE Pairs splat_pair(const float* from) { return {_mm256_set1_epi32(pair_at(from))}; }
GLASSNET_INLINE Sums dot_add(Pairs a, Pairs b, Sums sum) {
    return {Words(_mm256_add_epi32(__m256i(sum.v), _mm256_madd_epi16(a.v, b.v)))};
}
GLASSNET_INLINE Vec to_floats(Sums sum) { return {_mm256_cvtepi32_ps(__m256i(sum.v))}; }
GLASSNET_INLINE void store_rounded(std::int16_t* to, Vec x) {
    const __m256i words = _mm256_cvtps_epi32(x.v);
    _mm_storeu_si128(
        reinterpret_cast<__m128i*>(to),
        _mm_packs_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1)));
}
