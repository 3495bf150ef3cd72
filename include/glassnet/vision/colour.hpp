#pragma once

#include <algorithm>

#include "luma.hpp"

/// Rules that look at a pixel's colour. Brightness alone cannot tell a red car from a grey road.
namespace glassnet {

/// Keeps red (0), green (1) or blue (2), and sets the other two to zero. Handbook 1.4.
inline Image keep_channel(const ImageView& picture, int channel) {
    if (channel < 0 || channel > 2) throw Error("a channel is 0 (red), 1 (green) or 2 (blue)");
    Image kept(picture.width, picture.height);
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x) kept(y, x, channel) = picture(y, x, channel);
    return kept;
}

/// How far red stands above green: 0 for every grey, and 510 for pure red. Handbook 2.4.
///
///   redness = 2 * max(0, red - green)
inline Plane<float> redness(const ImageView& picture) {
    Plane<float> result(picture.width, picture.height);
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x) {
            const int red = picture(y, x, 0), green = picture(y, x, 1);
            result(y, x) = static_cast<float>(2 * (std::max)(0, red - green));
        }
    return result;
}

/// A rule written by hand: water mirrors the sky, so it is bright and blue, yet lies on the ground.
/// A pale blue van passes too. `horizon` is the first row of the ground. Handbook 2, question 3.
inline Mask looks_like_water(const ImageView& picture, int horizon) {
    Mask water(picture.width, picture.height);
    for (int y = (std::max)(0, horizon); y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x) {
            const int red = picture(y, x, 0), green = picture(y, x, 1), blue = picture(y, x, 2);
            water(y, x) = luma(red, green, blue) > 150 && blue - red > 30;
        }
    return water;
}

}  // namespace glassnet
