// Exercise 10, intersection over union: find the planted bug.
//
// A detector that uses this sometimes drops a box as the duplicate of one that it does not touch.
#pragma once

#include <cmath>

#include <glassnet/detect/box.hpp>

namespace glassnet::lab {

/// IoU = shared area / (area of a + area of b - shared area)
inline double overlap(const Box& a, const Box& b) {
    const double width = std::fmin(a.right(), b.right()) - std::fmax(a.x, b.x);
    const double height = std::fmin(a.bottom(), b.bottom()) - std::fmax(a.y, b.y);
    const double shared = std::fmax(0, width * height);
    return shared / (a.area() + b.area() - shared);
}

}  // namespace glassnet::lab
