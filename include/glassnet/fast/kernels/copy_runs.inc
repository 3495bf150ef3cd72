// Short copies, such as the nine floats under one row of the stem's window, without a call each.

// Copies in pieces of a fixed size. The last piece overlaps the one before it, which is much
// quicker than a masked store.
template <int piece>
GLASSNET_INLINE void copy_in_pieces(const Runs& runs) {
    const auto copy = [](const float* from, float* to) GLASSNET_INLINE_LAMBDA {
        if constexpr (piece == lanes) {
            Whole::store(to, Whole::load(from));
        } else {
            std::memcpy(to, from, piece * sizeof(float));
        }
    };
    const int tail = runs.length - piece;
    for (int i = 0; i < runs.count; ++i) {
        const float* from = runs.from + i * runs.from_step;
        float* to = runs.to + i * runs.to_step;
        for (int k = 0; k < tail; k += piece) copy(from + k, to + k);
        copy(from + tail, to + tail);
    }
}

inline void copy_runs(const Runs& shared) {
    const Runs runs = shared;
    if (runs.length >= lanes) return copy_in_pieces<lanes>(runs);
    if (runs.length >= 4) return copy_in_pieces<4>(runs);
    if (runs.length >= 2) return copy_in_pieces<2>(runs);
    copy_in_pieces<1>(runs);
}
