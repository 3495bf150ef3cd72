#pragma once

#include <cstdint>

namespace glassnet::test {

/// The generator from which the handbook draws its fixtures.
struct HandbookRandom {
    std::uint32_t state;

    /// In [0, 1).
    double next() { return (state = 1664525 * state + 1013904223) / 0x1p32; }
};

}  // namespace glassnet::test
