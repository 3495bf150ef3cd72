// Vectors for any CPU. GCC and Clang turn these into SSE or NEON; other compilers get one lane.

#if defined(__GNUC__)
using Lanes = float __attribute__((vector_size(lanes * sizeof(float))));
#else
using Lanes = float;
#endif

struct Vec {
    Lanes v;
};

GLASSNET_INLINE Vec splat(float x) { return {x - Lanes{}}; }
GLASSNET_INLINE Vec operator+(Vec a, Vec b) { return {a.v + b.v}; }
GLASSNET_INLINE Vec operator-(Vec a, Vec b) { return {a.v - b.v}; }
GLASSNET_INLINE Vec operator*(Vec a, Vec b) { return {a.v * b.v}; }
GLASSNET_INLINE Vec operator/(Vec a, Vec b) { return {a.v / b.v}; }
GLASSNET_INLINE Vec multiply_add(Vec a, Vec b, Vec c) { return {a.v * b.v + c.v}; }

// If b is a NaN, these give it.
GLASSNET_INLINE Vec smaller(Vec a, Vec b) { return {a.v < b.v ? a.v : b.v}; }
GLASSNET_INLINE Vec larger(Vec a, Vec b) { return {a.v > b.v ? a.v : b.v}; }

// x where a < b, and 0 elsewhere.
GLASSNET_INLINE Vec where_less(Vec a, Vec b, Vec x) { return {a.v < b.v ? x.v : Lanes{}}; }

GLASSNET_INLINE Vec square_root(Vec x) {
    float each[lanes];
    std::memcpy(each, &x.v, sizeof each);
    for (float& lane : each) lane = std::sqrt(lane);
    std::memcpy(&x.v, each, sizeof each);
    return x;
}

// Reads and writes whole vectors.
struct Whole {
    GLASSNET_INLINE static Vec load(const float* from) {
        Vec x;
        std::memcpy(&x.v, from, sizeof x.v);
        return x;
    }
    GLASSNET_INLINE static void store(float* to, Vec x) { std::memcpy(to, &x.v, sizeof x.v); }
};

#include "part_by_copying.inc"
