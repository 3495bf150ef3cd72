#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../vision/image.hpp"
#include "bytes.hpp"

/// A camera stores pixels as its sensor saw them, and notes in the EXIF data how it was held:
///
///   1 upright     2 mirrored     3 upside down     4 upside down and mirrored
///   5 to 8: the same four, after which rows and columns are to be swapped
namespace glassnet {

/// From 1 to 8. Like picture viewers, this takes damaged or silent data to mean upright.
///
/// The data is a small TIFF file: "II" or "MM" for the byte order, 42, and the offset of a table.
/// The table has a count, then 12 bytes an entry: tag, type, length and value.
inline int exif_orientation(std::string_view exif) {
    constexpr std::uint64_t orientation_tag = 0x0112, long_type = 4;
    if (exif.starts_with(std::string_view("Exif\0\0", 6))) exif.remove_prefix(6);
    if (exif.size() < 8 || !(exif.starts_with("II") || exif.starts_with("MM"))) return 1;
    const auto number = exif[0] == 'I' ? little_endian : big_endian;
    const std::uint64_t table = number(exif, 4, 4);
    if (table + 2 > exif.size()) return 1;
    const std::uint64_t end = table + 2 + 12 * number(exif, table, 2);
    for (std::uint64_t entry = table + 2; entry < end && entry + 12 <= exif.size(); entry += 12) {
        if (number(exif, entry, 2) != orientation_tag) continue;
        const std::uint64_t value =
            number(exif, entry + 8, number(exif, entry + 2, 2) == long_type ? 4 : 2);
        return 1 <= value && value <= 8 ? static_cast<int>(value) : 1;
    }
    return 1;
}

inline bool swaps_axes(int orientation) { return orientation >= 5; }

/// The picture as it was meant to be seen.
inline Image upright(const ImageView& stored, int orientation) {
    if (orientation == 1) return to_image(stored);
    // Begin at the stored corner that is to be the top left, and step away from it.
    const bool from_right =
        orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const std::ptrdiff_t pixel = stored.bytes_per_pixel();
    const std::uint8_t* corner = stored.row(from_bottom ? stored.height - 1 : 0) +
                                 (from_right ? stored.width - 1 : 0) * pixel;
    std::ptrdiff_t across = from_right ? -pixel : pixel,
                   down = from_bottom ? -stored.stride : stored.stride;
    if (swaps_axes(orientation)) std::swap(across, down);

    Image image = swaps_axes(orientation) ? Image(stored.height, stored.width)
                                          : Image(stored.width, stored.height);
    const int red = stored.byte_of(0), green = stored.byte_of(1), blue = stored.byte_of(2);
    constexpr int band = 128;  // so few stored rows stay in the cache while their columns are read
    for (int left = 0; left < image.width; left += band) {
        const int right = (std::min)(left + band, image.width);
        for (int y = 0; y < image.height; ++y) {
            std::uint8_t* to = &image(y, left, 0);
            for (int x = left; x < right; ++x) {
                const std::uint8_t* from = corner + y * down + x * across;
                *to++ = from[red];
                *to++ = from[green];
                *to++ = from[blue];
            }
        }
    }
    return image;
}

}  // namespace glassnet
