#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace glassnet {

/// How many bytes the first character takes, or 0 if they are not UTF-8.
inline std::size_t utf8_length(std::string_view text) {
    const auto byte = [&](std::size_t i) {
        return i < text.size() ? static_cast<std::uint8_t>(text[i]) : 0U;
    };
    if (byte(0) < 0x80) return text.empty() ? 0 : 1;
    if (byte(0) < 0xC2 || byte(0) > 0xF4) return 0;
    const std::size_t length = byte(0) < 0xE0 ? 2 : (byte(0) < 0xF0 ? 3 : 4);
    std::uint32_t code = byte(0) & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte(i) & 0x3F);
    }
    const bool too_long = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    const bool surrogate = 0xD800 <= code && code < 0xE000;
    return too_long || surrogate || code > 0x10FFFF ? 0 : length;
}

inline bool is_utf8(std::string_view text) {
    while (const std::size_t length = utf8_length(text)) text.remove_prefix(length);
    return text.empty();
}

inline void append_utf8(std::string& text, std::uint32_t code) {
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    const std::uint32_t lead = more == 0 ? 0 : 0xFF80U >> more;
    text += static_cast<char>(lead | code >> (6 * more));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

}  // namespace glassnet
