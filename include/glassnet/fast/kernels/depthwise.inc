// The 3x3 depthwise convolution. Channels lie side by side in memory, so a vector holds several
// channels of one pixel, and their nine weights stay in registers along the row.

template <int stride>
GLASSNET_OUT_OF_LINE void filter_row(const FilterRow& shared) {
    const FilterRow job = shared;
    const Vec floor = splat(job.floor), ceiling = splat(job.ceiling);
    const Index pixel = job.channels;
    const auto filter = [&](int first, int last, int k, auto io) GLASSNET_INLINE_LAMBDA {
        // A row in the padding counts as the middle row with weights of zero.
        const float* in[3];
        Vec w[3][3];
        GLASSNET_UNROLL
        for (int u = 0; u < 3; ++u) {
            in[u] = (job.in[u] ? job.in[u] : job.in[1]) + k;
            GLASSNET_UNROLL
            for (int v = 0; v < 3; ++v) {
                const float* tap = job.weights + (3 * u + v) * job.weights_row + k;
                w[u][v] = job.in[u] ? io.load(tap) : splat(0);
            }
        }
        const float* bias = job.weights + 9 * job.weights_row + k;

        // Each input column is loaded once, and meets every column of weights that it will meet.
        struct Column {
            Vec rows[3];
        };
        const auto column = [&](int x) GLASSNET_INLINE_LAMBDA {
            return Column{{io.load(in[0] + x * pixel), io.load(in[1] + x * pixel),
                           io.load(in[2] + x * pixel)}};
        };
        const auto add = [&](Vec sum, const Column& x, int v) GLASSNET_INLINE_LAMBDA {
            GLASSNET_UNROLL
            for (int u = 0; u < 3; ++u) sum = multiply_add(x.rows[u], w[u][v], sum);
            return sum;
        };
        const auto store = [&](int x, Vec sum) GLASSNET_INLINE_LAMBDA {
            const Index at = x * job.out_pixel + k;
            sum = smaller(ceiling, larger(floor, sum));
            if (job.rounds) {
                store_rounded(static_cast<std::int16_t*>(job.out) + at, sum, io);
            } else {
                io.store(static_cast<float*>(job.out) + at, sum);
            }
        };

        int middle = first * stride - job.before + 1;
        Vec sum = io.load(bias), next = sum;
        if (middle > 0) sum = add(sum, column(middle - 1), 0);
        if constexpr (stride == 1) {
            sum = add(sum, column(middle), 1);
            next = add(next, column(middle), 0);
        }
        for (int x = first; x < last; ++x, middle += stride) {
            if constexpr (stride == 2) sum = add(sum, column(middle), 1);
            if (middle + 1 == job.in_width) return store(x, sum);
            const Column right = column(middle + 1);
            const Vec done = add(sum, right, 2);
            if constexpr (stride == 1) {
                sum = add(next, right, 1);
                next = add(io.load(bias), right, 0);
            } else {
                sum = add(io.load(bias), right, 0);
            }
            store(x, done);  // last, when the column's registers are free for rounding
        }
    };
    for_each_run(job.out_width, job.channels, 28, filter);
}

inline void filter_row(const FilterRow& job) {
    job.stride == 1 ? filter_row<1>(job) : filter_row<2>(job);
}

template <int taps>
void filter_slopes(const FilterSlopes& shared) {
    const FilterSlopes job = shared;
    const auto filter = [&](int first, int last, int k, auto io) GLASSNET_INLINE_LAMBDA {
        Vec w[taps], dw[taps];
        GLASSNET_UNROLL
        for (int t = 0; t < taps; ++t) {
            w[t] = io.load(job.w[t] + k);
            dw[t] = splat(0);
        }
        for (int p = first; p < last; ++p) {
            const Vec x = io.load(job.x + p * job.x_pixel + k);
            Vec dx = splat(0);
            GLASSNET_UNROLL
            for (int t = 0; t < taps; ++t) {
                const Vec dy = io.load(job.dy[t] + (Index{p} * job.channels + k));
                dx = multiply_add(dy, w[t], dx);
                dw[t] = multiply_add(dy, x, dw[t]);
            }
            io.store(job.dx + p * job.x_pixel + k, dx);
        }
        GLASSNET_UNROLL
        for (int t = 0; t < taps; ++t) io.store(job.dw[t] + k, io.load(job.dw[t] + k) + dw[t]);
    };
    for_each_run(job.pixels, job.channels, 20, filter);
}

inline void filter_slopes(const FilterSlopes& job) {
    if (job.taps == 1) filter_slopes<1>(job);
    if (job.taps == 2) filter_slopes<2>(job);
    if (job.taps == 4) filter_slopes<4>(job);
    if (job.taps == 9) filter_slopes<9>(job);
}
