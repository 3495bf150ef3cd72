#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <glassnet/vision/image.hpp>

namespace glassnet::test {

/// The seeded picture that tests/reference/noise_picture.py also makes.
inline Image noise_picture(int width, int height) {
    Image image(width, height);
    std::uint32_t i = 0;
    for (std::uint8_t& byte : image.pixels) {
        i += 2654435761U;
        byte = static_cast<std::uint8_t>((i ^ i >> 15) * 2246822519U >> 24);
    }
    return image;
}

/// In levels; 256 if the sizes differ.
inline int largest_difference(const Image& a, const Image& b) {
    if (a.width != b.width || a.height != b.height) return 256;
    int largest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        largest = (std::max)(largest, std::abs(a.pixels[i] - b.pixels[i]));
    }
    return largest;
}

}  // namespace glassnet::test
