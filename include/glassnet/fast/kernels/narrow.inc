// From floats to 16-bit integers.

GLASSNET_INLINE void store_rounded(std::int16_t* to, Vec x, Whole /*io*/) { store_rounded(to, x); }

GLASSNET_INLINE void store_rounded(std::int16_t* to, Vec x, Part io) {
    std::int16_t all[lanes];
    store_rounded(all, x);
    std::memcpy(to, all, io.count * sizeof(std::int16_t));
}

inline float largest_size(int count, const float* x) {
    constexpr int chains = 4;  // so that no comparison waits for the one before
    Vec most[chains] = {splat(0), splat(0), splat(0), splat(0)};
    const auto take = [](Vec& so_far, Vec v) GLASSNET_INLINE_LAMBDA {
        so_far = larger(larger(v, splat(0) - v), so_far);
    };
    int i = 0;
    for (; i + chains * lanes <= count; i += chains * lanes) {
        GLASSNET_UNROLL
        for (int c = 0; c < chains; ++c) take(most[c], Whole::load(x + i + c * lanes));
    }
    for_each_vector(count - i, [&](int k, auto io)
                                   GLASSNET_INLINE_LAMBDA { take(most[0], io.load(x + i + k)); });
    float each[lanes], largest = 0;
    Whole::store(each, larger(larger(most[0], most[1]), larger(most[2], most[3])));
    for (const float size : each) largest = size > largest ? size : largest;
    return largest;
}

inline void narrow(int count, const float* x, float factor, std::int16_t* out) {
    for_each_vector(count, [=](int i, auto io) GLASSNET_INLINE_LAMBDA {
        store_rounded(out + i, io.load(x + i) * splat(factor), io);
    });
}
