// Rules that treat every number of a tensor alike.

inline void accumulate(int count, const float* from, float* to) {
    int i = 0;
    for (; i + lanes <= count; i += lanes)
        Whole::store(to + i, Whole::load(to + i) + Whole::load(from + i));
    for (; i < count; ++i) to[i] += from[i];
}

inline void rectify(const Rectify& shared) {
    const Rectify job = shared;
    const Vec ceiling = splat(job.ceiling);
    for_each_vector(job.count, [&](int i, auto io) GLASSNET_INLINE_LAMBDA {
        const Vec x = io.load(job.x + i);
        if (job.dy) {
            io.store(job.out + i, where_between(x, ceiling, io.load(job.dy + i)));
        } else {
            io.store(job.out + i, held_below(ceiling, x));
        }
    });
}

inline void adam_step(const AdamStep& shared) {
    const AdamStep job = shared;
    for_each_vector(job.count, [&](int i, auto io) GLASSNET_INLINE_LAMBDA {
        const Vec w = io.load(job.w + i);
        const Vec g = multiply_add(splat(job.weight_decay), w, io.load(job.dw + i));
        Vec m = io.load(job.m + i), s = io.load(job.s + i);
        m = multiply_add(splat(job.share1), g - m, m);
        s = multiply_add(splat(job.share2), g * g - s, s);
        const Vec usual_size = square_root(s * splat(job.correction2)) + splat(job.epsilon);
        io.store(job.m + i, m);
        io.store(job.s + i, s);
        io.store(job.w + i, w * splat(job.shrink) - splat(job.step_size) * m / usual_size);
    });
}
