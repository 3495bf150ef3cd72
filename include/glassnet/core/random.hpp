#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace glassnet {

/// Seeded random numbers (SplitMix64). The standard library's distributions differ between
/// compilers; these do not.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// An independent generator for one purpose, such as "epoch 3" or "picture 17". It leaves this
    /// one unchanged, so work can be done in any order, or resumed, with the same numbers.
    Random stream(std::uint64_t number) const { return Random(mix(mix(state_) + number + 1)); }

    std::uint64_t bits() { return mix(state_ += 0x9E3779B97F4A7C15); }

    /// In [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }

    /// One of 0, 1, ..., count - 1.
    int below(int count) { return static_cast<int>(uniform() * count); }

    bool chance(double probability) { return uniform() < probability; }

    /// Mean 0 and standard deviation 1, by the Box-Muller transform.
    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (int i = static_cast<int>(items.size()) - 1; i > 0; --i) {
            std::swap(items[i], items[below(i + 1)]);
        }
    }

private:
    static std::uint64_t mix(std::uint64_t z) {
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return z ^ (z >> 31);
    }

    std::uint64_t state_;
};

}  // namespace glassnet
