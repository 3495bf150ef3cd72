// NEON's 16-bit integers. pairs_portable.inc says what each operation means.

struct Pairs {
    int16x4x2_t v;  // the first of each pair, and the second
};
struct Sums {
    int32x4_t v;
};

GLASSNET_INLINE Sums no_sums() { return {vdupq_n_s32(0)}; }
GLASSNET_INLINE Pairs load_pairs(const float* from) {
    return {vld2_s16(reinterpret_cast<const std::int16_t*>(from))};
}
GLASSNET_INLINE Pairs splat_pair(const float* from) {
    return {vld2_dup_s16(reinterpret_cast<const std::int16_t*>(from))};
}
GLASSNET_INLINE Sums dot_add(Pairs a, Pairs b, Sums sum) {
    return {vmlal_s16(vmlal_s16(sum.v, a.v.val[0], b.v.val[0]), a.v.val[1], b.v.val[1])};
}
GLASSNET_INLINE Vec to_floats(Sums sum) { return {vcvtq_f32_s32(sum.v)}; }
GLASSNET_INLINE void store_rounded(std::int16_t* to, Vec x) {
    vst1_s16(to, vmovn_s32(vcvtnq_s32_f32(x.v)));
}
