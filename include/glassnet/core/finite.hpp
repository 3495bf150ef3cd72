#pragma once

#include <cstdint>
#include <cstring>

namespace glassnet {

/// False for NaN and infinity. Under -ffast-math a compiler takes std::isfinite to be always true,
/// so this reads the exponent's bits, and through `volatile`, which it cannot reason about.
inline bool is_finite(double x) {
    constexpr std::uint64_t exponent = 0x7FF0'0000'0000'0000;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    const volatile std::uint64_t opaque = bits;
    return (opaque & exponent) != exponent;
}

}  // namespace glassnet
