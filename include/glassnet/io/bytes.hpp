#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../core/error.hpp"

namespace glassnet {

inline constexpr const char* cut_off = "the file is cut off; download or copy it again";

/// `count` bytes from `offset` on. Asking for bytes that are not there is an `Error`.
inline std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t count) {
    if (offset > bytes.size() || count > bytes.size() - offset) throw Error(cut_off);
    return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(count));
}

/// The whole number in up to eight bytes, the most significant first.
inline std::uint64_t big_endian(std::string_view bytes, std::uint64_t offset, int count) {
    std::uint64_t number = 0;
    for (const char byte : slice(bytes, offset, count))
        number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

/// The whole number in up to eight bytes, the least significant first.
inline std::uint64_t little_endian(std::string_view bytes, std::uint64_t offset, int count) {
    const std::string_view digits = slice(bytes, offset, count);
    std::uint64_t number = 0;
    for (int i = count - 1; i >= 0; --i)
        number = number << 8 | static_cast<std::uint8_t>(digits[i]);
    return number;
}

}  // namespace glassnet
