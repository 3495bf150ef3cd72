#pragma once

#include "plane.hpp"

namespace glassnet {

/// How bright a colour looks, from 0 to 255. The eye answers most to green and least to blue, and
/// the three weights sum to 1. Handbook 1.3.
inline float luma(int red, int green, int blue) {
    return static_cast<float>(0.299 * red + 0.587 * green + 0.114 * blue);
}

/// The brightness of every pixel, not rounded. Chapters 2 to 4 work on this plane.
inline Plane<float> luma(const ImageView& picture) {
    Plane<float> brightness(picture.width, picture.height);
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            brightness(y, x) = luma(picture(y, x, 0), picture(y, x, 1), picture(y, x, 2));
    return brightness;
}

}  // namespace glassnet
