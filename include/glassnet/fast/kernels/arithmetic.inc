// The two kinds of arithmetic that the matrix product is compiled for.
// `finish` turns a sum into floats, with the bias added.

struct Floats {
    using Factor = Vec;
    using Sum = Vec;
    static constexpr int spare_registers = 0;

    GLASSNET_INLINE static Sum start(Vec bias) { return bias; }
    GLASSNET_INLINE static Factor repeat(const float* a) { return splat(*a); }
    template <class Io>
    GLASSNET_INLINE static Factor load(const float* b, Io io) {
        Factor weights = io.load(b);
#if defined(GLASSNET_X86) && defined(__GNUC__) && !defined(__clang__)
        // Keep it in a register. Tuned for Zen, GCC would load it again for each row of the tile.
        if constexpr (isa == Isa::avx2) __asm__("" : "+x"(weights.v));
#endif
        return weights;
    }
    GLASSNET_INLINE static Sum add_product(Factor a, Factor b, Sum sum) {
        return multiply_add(a, b, sum);
    }
    GLASSNET_INLINE static Vec finish(Sum sum, Vec /*unit*/, Vec /*bias*/) { return sum; }
};

struct Integers {
    using Factor = Pairs;
    using Sum = Sums;
    static constexpr int spare_registers = 1;

    GLASSNET_INLINE static Sum start(Vec /*bias*/) { return no_sums(); }
    GLASSNET_INLINE static Factor repeat(const float* a) { return splat_pair(a); }
    template <class Io>
    GLASSNET_INLINE static Factor load(const float* b, Io /*io*/) {
        return load_pairs(b);
    }  // padded when packed
    GLASSNET_INLINE static Sum add_product(Factor a, Factor b, Sum sum) {
        return dot_add(a, b, sum);
    }
    GLASSNET_INLINE static Vec finish(Sum sum, Vec unit, Vec bias) {
        return multiply_add(to_floats(sum), unit, bias);
    }
};
