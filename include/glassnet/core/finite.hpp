#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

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

/// The same for many numbers at once. Adding 1 to an exponent whose bits are all set carries into
/// the sign's place, so only that one bit need be looked at, at the end.
template <class T>
bool all_finite(const std::vector<T>& values) {
    if constexpr (std::is_same_v<T, float>) {
        std::uint32_t carries = 0;
        for (const float& value : values) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            carries |= (bits & 0x7F80'0000) + 0x0080'0000;
        }
        const volatile std::uint32_t opaque = carries;
        return opaque >> 31 == 0;
    } else {
        bool finite = true;
        for (const T value : values) finite &= is_finite(value);
        return finite;
    }
}

}  // namespace glassnet
