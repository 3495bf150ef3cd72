// The 3x3 depthwise convolution. Channels lie side by side in memory, so a vector holds several
// channels of one pixel, and their nine weights stay in registers along the row.

inline void filter_row(const FilterRow& shared) {
    const FilterRow job = shared;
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
        const Vec bias = io.load(job.weights + 9 * job.weights_row + k);
        const auto add_column = [&](Vec sum, int left, int v) GLASSNET_INLINE_LAMBDA {
            GLASSNET_UNROLL
            for (int u = 0; u < 3; ++u) {
                sum = multiply_add(io.load(in[u] + (left + v) * pixel), w[u][v], sum);
            }
            return sum;
        };
        for (int x = first; x < last; ++x) {
            const int left = x * job.stride - job.before;
            Vec sum = add_column(bias, left, 1);
            if (left >= 0) sum = add_column(sum, left, 0);
            if (left + 2 < job.in_width) sum = add_column(sum, left, 2);
            io.store(job.out + x * job.out_pixel + k, job.relu6 ? relu6(sum) : sum);
        }
    };
    for_each_run(job.out_width, job.channels, 20, filter);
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
