#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "plane.hpp"

/// Turns numbers back into something to look at.
namespace glassnet {

/// Red, green and blue.
using Colour = std::array<std::uint8_t, 3>;

/// The nearest of 0, 1, ..., 255. A half goes to the even neighbour, as on a browser's canvas.
inline std::uint8_t nearest_byte(double value) {
    return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.0, 255.0)));
}

/// Paints the part of the box that lies inside the picture.
inline void fill_box(Image& picture, const PixelBox& box, Colour colour) {
    const int left = (std::max)(box.x, 0), right = (std::min)(box.x + box.w, picture.width);
    const int top = (std::max)(box.y, 0), bottom = (std::min)(box.y + box.h, picture.height);
    for (int y = top; y < bottom; ++y)
        for (int x = left; x < right; ++x)
            for (int c = 0; c < 3; ++c) picture(y, x, c) = colour[c];
}

/// The line lies inside the box, so it shows at the picture's edge too.
inline void outline_box(Image& picture, const PixelBox& box, Colour colour, int line = 1) {
    fill_box(picture, {box.x, box.y, box.w, line}, colour);
    fill_box(picture, {box.x, box.y + box.h - line, box.w, line}, colour);
    fill_box(picture, {box.x, box.y, line, box.h}, colour);
    fill_box(picture, {box.x + box.w - line, box.y, line, box.h}, colour);
}

/// A plane in shades of grey, from the value that shows as black to the one that shows as white.
template <class T>
Image to_grey(const Plane<T>& plane, double black = 0, double white = 255) {
    const double scale = white == black ? 0 : 255 / (white - black);
    Image picture(plane.width, plane.height);
    for (int y = 0; y < plane.height; ++y)
        for (int x = 0; x < plane.width; ++x) {
            const std::uint8_t shade = nearest_byte((plane(y, x) - black) * scale);
            for (int c = 0; c < 3; ++c) picture(y, x, c) = shade;
        }
    return picture;
}

}  // namespace glassnet
