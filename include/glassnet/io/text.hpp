#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../core/error.hpp"
#include "utf8.hpp"

/// People's text: reading it as editors and spreadsheets save it, and showing it safely.
namespace glassnet {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

/// Without the blanks at its ends. Pasting and joining files leave some that nobody can see.
inline std::string_view without_blanks(std::string_view text) {
    constexpr std::string_view no_break = "\xC2\xA0", zero_width = "\xE2\x80\x8B",
                               ideographic = "\xE3\x80\x80", end_of_dos_file = "\x1A";
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : {std::string_view(" "), no_break, zero_width,
                                             ideographic, byte_order_mark, end_of_dos_file}) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
    }
    return text;
}

/// Takes the first line off `text`, with any system's line end, and returns it without blanks.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    return without_blanks(line);
}

/// No other encoding is guessed at: a wrong guess would change names without a word.
inline void expect_utf8(std::string_view text) {
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = take_line(text);
        if (is_utf8(line) && line.find('\0') == std::string_view::npos) continue;
        throw Error("line " + std::to_string(number) +
                    " is not UTF-8 text, but perhaps UTF-16 or a Windows code page; save the file "
                    "as UTF-8 (in Excel, \"CSV UTF-8\"; in PowerShell, -Encoding utf8)");
    }
}

/// A file name or label that can neither command a terminal, pass for several lines, nor turn the
/// text after it round. Such characters, and bytes that are not UTF-8, are written as \xNN.
inline std::string printable(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string safe;
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        const std::string_view bytes = text.substr(0, length == 0 ? 1 : length);
        text.remove_prefix(bytes.size());
        unsigned code =
            static_cast<unsigned char>(bytes[0]) & (length > 1 ? 0xFFU >> length : 0xFFU);
        for (const char byte : bytes.substr(1)) code = code << 6 | (byte & 0x3FU);

        const bool is_control = code < 0x20 || (0x7F <= code && code < 0xA0);
        const bool turns = (0x202A <= code && code <= 0x202E) || (0x2066 <= code && code <= 0x2069);
        if (length > 0 && !is_control && !turns) {
            safe += bytes;
            continue;
        }
        for (const char byte : bytes) safe += {'\\', 'x', hex[byte >> 4 & 15], hex[byte & 15]};
    }
    return safe;
}

}  // namespace glassnet
