// 16-bit integers for any CPU. Each lane holds a pair of them, or one 32-bit sum.

#if defined(__GNUC__)
using Words = std::int32_t __attribute__((vector_size(lanes * sizeof(std::int32_t))));
#else
using Words = std::int32_t;
#endif

struct Pairs {
    Words v;
};
using Sums = Pairs;

GLASSNET_INLINE Sums no_sums() { return {Words{}}; }

GLASSNET_INLINE Pairs load_pairs(const float* from) {
    Pairs x;
    std::memcpy(&x.v, from, sizeof x.v);
    return x;
}

GLASSNET_INLINE Pairs splat_pair(const float* from) { return {Words{} + pair_at(from)}; }

// sum + a.first * b.first + a.second * b.second
template <class P = Pairs>
GLASSNET_INLINE P dot_add(P a, P b, P sum) {
#if defined(__SSE2__) && defined(__GNUC__)
    if constexpr (sizeof(P) == sizeof(__m128i)) {
        return {sum.v + Words(_mm_madd_epi16(__m128i(a.v), __m128i(b.v)))};
    }
#endif
    const auto first = [](Words x)
                           GLASSNET_INLINE_LAMBDA { return ((x & 0xFFFF) ^ 0x8000) - 0x8000; };
    return {sum.v + first(a.v) * first(b.v) + (a.v >> 16) * (b.v >> 16)};
}

#if defined(__GNUC__)
GLASSNET_INLINE Vec to_floats(Sums sum) { return {__builtin_convertvector(sum.v, Lanes)}; }
#else
GLASSNET_INLINE Vec to_floats(Sums sum) { return {static_cast<float>(sum.v)}; }
#endif

// Stores each lane, rounded to the nearest integer. All must lie within 16 bits.
GLASSNET_INLINE void store_rounded(std::int16_t* to, Vec x) {
    // Added to 1.5 * 2^23, a small number is rounded, and stands in the lowest bits.
    x = x + splat(12582912.F);
    std::int32_t bits[lanes];
    std::int16_t low[lanes];
    std::memcpy(bits, &x.v, sizeof bits);
    for (int i = 0; i < lanes; ++i) low[i] = static_cast<std::int16_t>(bits[i]);
    std::memcpy(to, low, sizeof low);
}
