// Resizing's weighted averages. Loops of a fixed length are enough for the compiler to use this
// instruction set's widest integer vectors.

inline void average_bytes(const ByteRows& shared) {
    const ByteRows job = shared;
    for (int start = 0; start < job.length; start += ByteRows::run) {
        int sums[ByteRows::run];
        for (int& sum : sums) sum = 1 << (ByteRows::fraction_bits - 1);
        for (int j = 0; j < job.count; ++j) {
            const std::uint8_t* from = job.in + j * job.in_row + start;
            const int weight = job.weights[j];
            for (int k = 0; k < ByteRows::run; ++k) sums[k] += weight * from[k];
        }
        std::uint8_t* to = job.out + start;
        for (int k = 0; k < ByteRows::run; ++k) {
            const int whole = sums[k] >> ByteRows::fraction_bits, positive = whole < 0 ? 0 : whole;
            to[k] = static_cast<std::uint8_t>(positive > 255 ? 255 : positive);
        }
    }
}
