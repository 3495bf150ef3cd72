// AArch64's vectors of four floats. vector_portable.inc says what each operation means.

struct Vec {
    float32x4_t v;
};

GLASSNET_INLINE Vec splat(float x) { return {vdupq_n_f32(x)}; }
GLASSNET_INLINE Vec operator+(Vec a, Vec b) { return {vaddq_f32(a.v, b.v)}; }
GLASSNET_INLINE Vec operator-(Vec a, Vec b) { return {vsubq_f32(a.v, b.v)}; }
GLASSNET_INLINE Vec operator*(Vec a, Vec b) { return {vmulq_f32(a.v, b.v)}; }
GLASSNET_INLINE Vec operator/(Vec a, Vec b) { return {vdivq_f32(a.v, b.v)}; }
GLASSNET_INLINE Vec square_root(Vec x) { return {vsqrtq_f32(x.v)}; }
GLASSNET_INLINE Vec multiply_add(Vec a, Vec b, Vec c) { return {vfmaq_f32(c.v, a.v, b.v)}; }
GLASSNET_INLINE Vec smaller(Vec a, Vec b) { return {vminq_f32(a.v, b.v)}; }
GLASSNET_INLINE Vec larger(Vec a, Vec b) { return {vmaxq_f32(a.v, b.v)}; }
GLASSNET_INLINE Vec where_less(Vec a, Vec b, Vec x) {
    return {vreinterpretq_f32_u32(vandq_u32(vcltq_f32(a.v, b.v), vreinterpretq_u32_f32(x.v)))};
}

struct Whole {
    GLASSNET_INLINE static Vec load(const float* from) { return {vld1q_f32(from)}; }
    GLASSNET_INLINE static void store(float* to, Vec x) { vst1q_f32(to, x.v); }
};

#include "part_by_copying.inc"
