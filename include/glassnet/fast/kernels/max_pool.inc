// Max pooling, with a different winner in each lane.

inline void pool_row(const PoolRow& shared) {
    const PoolRow job = shared;
    for (Index c = 0; c < job.out_width; ++c) {
        for_each_vector(job.channels, [&](int k, auto io) GLASSNET_INLINE_LAMBDA {
            const Index corner = c * job.stride * job.channels + k, at = c * job.channels + k;
            const auto for_each_tap = [&](const auto& body) GLASSNET_INLINE_LAMBDA {
                for (Index u = 0; u < job.height; ++u) {
                    for (Index v = 0; v < job.width; ++v)
                        body(corner + u * job.x_row + v * job.channels);
                }
            };
            Vec best = io.load(job.x + corner);
            for_each_tap([&](Index tap)
                             GLASSNET_INLINE_LAMBDA { best = larger(io.load(job.x + tap), best); });
            if (!job.dy) return io.store(job.out + at, best);

            // Each loser passes the slope on to the next tap, and the first winner keeps it.
            Vec slope = io.load(job.dy + at);
            for_each_tap([&](Index tap) GLASSNET_INLINE_LAMBDA {
                const Vec passed_on = where_less(io.load(job.x + tap), best, slope);
                io.store(job.out + tap, io.load(job.out + tap) + (slope - passed_on));
                slope = passed_on;
            });
        });
    }
}
