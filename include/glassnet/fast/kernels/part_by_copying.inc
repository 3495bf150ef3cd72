// Reads and writes the first `count` lanes only, where there are no masked loads and stores.
struct Part {
    int count;

    Vec load(const float* from) const {
        Vec x{};
        std::memcpy(&x.v, from, count * sizeof(float));
        return x;
    }
    void store(float* to, Vec x) const { std::memcpy(to, &x.v, count * sizeof(float)); }
};

GLASSNET_INLINE Part first_lanes(int count) { return {count}; }
