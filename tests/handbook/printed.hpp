#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <vector>

#include <glassnet/vision/luma.hpp>

#include "../../examples/support/handbook_fixtures.hpp"
#include "../support/errors.hpp"

namespace glassnet::test {

/// As the handbook would print it, for comparing with a literal.
inline double printed(double value, int decimals) {
    const double scale = std::pow(10, decimals);
    return std::round(value * scale) / scale;
}

inline const Image& street() {
    static const Image picture = handbook::scene();
    return picture;
}

inline Colour colour_at(const Image& picture, int x, int y) {
    return {picture(y, x, 0), picture(y, x, 1), picture(y, x, 2)};
}

template <class T>
Plane<T> plane_of(int width, const std::vector<T>& values) {
    Plane<T> plane(width, static_cast<int>(values.size()) / width);
    plane.values = values;
    return plane;
}

/// A picture of one row.
inline Image row_of(const std::vector<Colour>& colours) {
    Image picture(static_cast<int>(colours.size()), 1);
    for (int x = 0; x < picture.width; ++x) fill_box(picture, {x, 0, 1, 1}, colours[x]);
    return picture;
}

}  // namespace glassnet::test
