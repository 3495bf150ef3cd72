// The passes of batch norm and ReLU6 over a piece of a map that is small enough to be in the cache.

inline constexpr int channel_run = 8;

inline void blend(const Blend& shared) {
    const Blend job = shared;
    const auto body = [&](int first, int last, int k, auto io) GLASSNET_INLINE_LAMBDA {
        const Vec mean = io.load(job.mean + k), scale = io.load(job.scale + k);
        const Vec shift = io.load(job.shift + k);
        const Vec g_scale = job.g_scale ? io.load(job.g_scale + k) : splat(1);
        for (int p = first; p < last; ++p) {
            const Index at = Index{p} * job.channels + k;
            Vec y = multiply_add(io.load(job.z + at) - mean, scale, shift);
            if (job.g) y = multiply_add(io.load(job.g + at), g_scale, y);
            io.store(job.out + at, job.relu6 ? relu6(y) : y);
        }
    };
    for_each_run(job.pixels, job.channels, channel_run, body);
}

// Adds a run's sum to the total of the runs before it.
template <class Io>
GLASSNET_INLINE void add_to_total(float* total, Vec sum, bool is_first, Io io) {
    io.store(total, is_first ? sum : io.load(total) + sum);
}

inline void moments(const Moments& shared) {
    const Moments job = shared;
    const auto body = [&](int first, int last, int k, auto io) GLASSNET_INLINE_LAMBDA {
        const Vec centre = io.load(job.centre + k);
        Vec sum = splat(0), squares = splat(0);
        for (int p = first; p < last; ++p) {
            const Vec d = io.load(job.z + Index{p} * job.channels + k) - centre;
            sum = sum + d;
            squares = multiply_add(d, d, squares);
        }
        add_to_total(job.first + k, sum, first == 0, io);
        add_to_total(job.second + k, squares, first == 0, io);
    };
    for_each_run(job.pixels, job.channels, channel_run, body);
}

inline void gate(const Gate& shared) {
    const Gate job = shared;
    const auto body = [&](int first, int last, int k, auto io) GLASSNET_INLINE_LAMBDA {
        const Vec mean = io.load(job.mean + k);
        Vec sum = splat(0), products = splat(0);
        for (int p = first; p < last; ++p) {
            const Index at = Index{p} * job.channels + k;
            Vec g = io.load(job.dy + at);
            if (job.y) {
                g = where_between(io.load(job.y + at), splat(6), g);
                io.store(job.g + at, g);
            }
            sum = sum + g;
            products = multiply_add(g, io.load(job.z + at) - mean, products);
        }
        if (!job.first) return;
        add_to_total(job.first + k, sum, first == 0, io);
        add_to_total(job.second + k, products, first == 0, io);
    };
    for_each_run(job.pixels, job.channels, channel_run, body);
}
