#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "../vision/image.hpp"

/// Writes PNG with no other library. Nothing is compressed, so a pixel takes three bytes.
namespace glassnet {
namespace png_writing {

inline std::string four_bytes(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
            static_cast<char>(number >> 8), static_cast<char>(number)};
}

inline std::uint32_t crc_of(std::string_view bytes) {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
        table[byte] = crc;
    }
    std::uint32_t crc = 0xFFFFFFFF;
    for (const char byte : bytes) crc = (crc >> 8) ^ table[(crc ^ byte) & 0xFF];
    return ~crc;
}

inline std::string chunk(const std::string& kind, const std::string& content) {
    const std::string checked = kind + content;
    return four_bytes(content.size()) + checked + four_bytes(crc_of(checked));
}

/// A zlib stream of "stored" blocks, and Adler's checksum.
inline std::string stored_stream(std::string_view bytes) {
    constexpr std::size_t longest = 65535;
    std::string stream = "\x78\x01";
    for (std::size_t start = 0; start < bytes.size(); start += longest) {
        const std::string_view block = bytes.substr(start, longest);
        const auto low = static_cast<char>(block.size());
        const auto high = static_cast<char>(block.size() >> 8);
        const auto last = static_cast<char>(start + longest >= bytes.size());
        stream += {last, low, high, static_cast<char>(~low), static_cast<char>(~high)};
        stream += block;
    }
    std::uint32_t sum = 1, sum_of_sums = 0;
    for (const char byte : bytes) {
        sum = (sum + static_cast<std::uint8_t>(byte)) % 65521;
        sum_of_sums = (sum_of_sums + sum) % 65521;
    }
    return stream + four_bytes(sum_of_sums << 16 | sum);
}

}  // namespace png_writing

/// The bytes of a PNG file, for `write_file`.
inline std::string to_png(const Image& picture) {
    using namespace png_writing;
    const ImageView view = picture;  // checks the size
    std::string rows;
    for (int y = 0; y < view.height; ++y) {
        rows += '\0';  // no filter
        rows.append(reinterpret_cast<const char*>(view.row(y)), std::size_t{3} * view.width);
    }
    const std::string eight_bit_rgb = {8, 2, 0, 0, 0};
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", four_bytes(view.width) + four_bytes(view.height) + eight_bit_rgb) +
           chunk("IDAT", stored_stream(rows)) + chunk("IEND", "");
}

}  // namespace glassnet
