#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <cstddef>

#include "../support/tensors.hpp"
#include "engines.hpp"

namespace glassnet::test {

/// Calls `body(random, path)` for each seed on every target, going round 1, 2, 3 and 7 threads.
/// A failure prints the seed and the target, which replay it.
template <class Body>
void sweep(int seeds, const Body& body) {
    const std::vector<std::vector<fast::Training>> paths = {every_target(1), every_target(2),
                                                            every_target(3), every_target(7)};
    for (int seed = 0; seed < seeds; ++seed) {
        for (const fast::Training& path : paths[seed % 4]) {
            INFO("seed ", seed, " on ", describe(path));
            Random random(seed);
            body(random, path);
        }
    }
}

inline Padding either_padding(Random& random) {
    return random.chance(0.5) ? Padding::same : Padding::symmetric;
}

/// Mostly small, with the odd large one that takes several bands.
inline Shape awkward_shape(Random& random, int channels) {
    const int longest = random.chance(0.25) ? 45 : 12;
    return {1 + random.below(3), 1 + random.below(longest), 1 + random.below(longest), channels};
}

/// Gradients start from something, so that `=` in place of `+=` shows.
inline void randomise_with_gradients(const NamedTensors<float>& tensors, Random& random) {
    randomise(tensors, random);
    for (const auto& tensor : tensors) {
        if (tensor.grad) *tensor.grad = random_tensor(tensor.grad->shape, random);
    }
}

/// Compares the values, running statistics and gradients of two layers.
inline void check_same_tensors(const NamedTensors<float>& found,
                               const NamedTensors<float>& expected, double tolerance) {
    REQUIRE(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        INFO(expected[i].name);
        CHECK(relative_error(*found[i].value, *expected[i].value) <= tolerance);
        if (expected[i].grad) CHECK(relative_error(*found[i].grad, *expected[i].grad) <= tolerance);
    }
}

/// A value within rounding of ReLU6's bends may fall on either side, and then the slopes rightly
/// differ. Sweeps compare backward passes only where no value is that near.
inline bool near_a_bend(const Tensor<float>& before_relu6) {
    for (const float value : before_relu6.values) {
        if (std::fabs(value) < 3e-6 || std::fabs(value - 6) < 1e-5) return true;
    }
    return false;
}

}  // namespace glassnet::test
