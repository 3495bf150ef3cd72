#pragma once

#include <bit>
#include <cstdint>

namespace glassnet {

/// IEEE half precision: a sign, 5 bits of exponent and 10 of fraction.
inline float from_float16(std::uint16_t bits) {
    const std::uint32_t sign = (bits & 0x8000U) << 16, exponent = bits >> 10 & 31U,
                        fraction = bits & 1023U;
    if (exponent == 0) {
        const float tiny = static_cast<float>(fraction) * 0x1p-24F;
        return std::bit_cast<float>(sign | std::bit_cast<std::uint32_t>(tiny));
    }
    const std::uint32_t widened = exponent == 31 ? 255 : exponent - 15 + 127;
    return std::bit_cast<float>(sign | widened << 23 | fraction << 13);
}

/// bfloat16 is the upper half of a float.
inline float from_bfloat16(std::uint16_t bits) {
    return std::bit_cast<float>(std::uint32_t{bits} << 16);
}

}  // namespace glassnet
