// WebAssembly's 16-bit integers. pairs_portable.inc says what each operation means.

struct Pairs {
    v128_t v;
};
using Sums = Pairs;

GLASSNET_INLINE Sums no_sums() { return {wasm_i32x4_const_splat(0)}; }
GLASSNET_INLINE Pairs load_pairs(const float* from) { return {wasm_v128_load(from)}; }
GLASSNET_INLINE Pairs splat_pair(const float* from) { return {wasm_v128_load32_splat(from)}; }
GLASSNET_INLINE Sums dot_add(Pairs a, Pairs b, Sums sum) {
    return {wasm_i32x4_add(sum.v, wasm_i32x4_dot_i16x8(a.v, b.v))};
}
GLASSNET_INLINE Vec to_floats(Sums sum) { return {Lanes(wasm_f32x4_convert_i32x4(sum.v))}; }

// The conversion instruction is slow on x86, so this rounds by adding, as the portable one does.
GLASSNET_INLINE void store_rounded(std::int16_t* to, Vec x) {
    const auto bits = v128_t((x + splat(12582912.F)).v);
    wasm_v128_store64_lane(to, wasm_i16x8_shuffle(bits, bits, 0, 2, 4, 6, 0, 2, 4, 6), 0);
}
