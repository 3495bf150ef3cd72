#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "draw.hpp"

namespace glassnet {

/// The mean of each channel.
inline Colour mean_colour(const ImageView& picture) {
    std::array<std::int64_t, 3> sum{};
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            for (int c = 0; c < 3; ++c) sum[c] += picture(y, x, c);

    const double pixels = picture.width * picture.height;
    Colour mean{};
    for (int c = 0; c < 3; ++c) mean[c] = nearest_byte(static_cast<double>(sum[c]) / pixels);
    return mean;
}

/// What a camera with fewer pixels would see: each square of `block` x `block` pixels takes its
/// mean colour. Squares at the right and the bottom may be cut short. Handbook 1.5.
inline Image pixelate(const ImageView& picture, int block) {
    if (block < 1) throw Error("pixelate: a block is at least 1 pixel wide");
    Image coarse(picture.width, picture.height);
    for (int y = 0; y < picture.height; y += block)
        for (int x = 0; x < picture.width; x += block) {
            const int w = (std::min)(block, picture.width - x);
            const int h = (std::min)(block, picture.height - y);
            fill_box(coarse, {x, y, w, h}, mean_colour(picture.crop(x, y, w, h)));
        }
    return coarse;
}

}  // namespace glassnet
