// Short copies, such as the nine floats under one row of the stem's window, without a call each.

inline void copy_runs(const Runs& job) {
    const Runs runs = job;
    if (runs.length < lanes) {
        const Part io = first_lanes(runs.length);
        for (int i = 0; i < runs.count; ++i) {
            io.store(runs.to + i * runs.to_step, io.load(runs.from + i * runs.from_step));
        }
        return;
    }
    const int tail = runs.length - lanes;  // the last vector overlaps the one before it
    for (int i = 0; i < runs.count; ++i) {
        const float* from = runs.from + i * runs.from_step;
        float* to = runs.to + i * runs.to_step;
        for (int k = 0; k < tail; k += lanes) Whole::store(to + k, Whole::load(from + k));
        Whole::store(to + tail, Whole::load(from + tail));
    }
}
