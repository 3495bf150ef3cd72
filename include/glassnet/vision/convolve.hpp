#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "plane.hpp"

namespace glassnet {

/// Nine weights, as three rows from the top.
using Kernel3x3 = std::array<std::array<double, 3>, 3>;

/// Handbook 3.2.
namespace kernel3x3 {

// These sum to 1, so an even patch keeps its brightness.
inline constexpr double ninth = 1.0 / 9;
inline constexpr Kernel3x3 identity = {{{0, 0, 0}, {0, 1, 0}, {0, 0, 0}}};
inline constexpr Kernel3x3 blur = {
    {{ninth, ninth, ninth}, {ninth, ninth, ninth}, {ninth, ninth, ninth}}};
inline constexpr Kernel3x3 sharpen = {{{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}}};
inline constexpr Kernel3x3 emboss = {{{-2, -1, 0}, {-1, 1, 1}, {0, 1, 2}}};

// These sum to 0, so an even patch gives 0 and only a change shows.
inline constexpr Kernel3x3 edges = {{{-1, -1, -1}, {-1, 8, -1}, {-1, -1, -1}}};
inline constexpr Kernel3x3 vertical = {{{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}}};
inline constexpr Kernel3x3 horizontal = {{{-1, -2, -1}, {0, 0, 0}, {1, 2, 1}}};

}  // namespace kernel3x3

/// Lays the kernel over one pixel and its eight neighbours, multiplies, and adds. Handbook 3.1.
///
///   sum = sum_u,v k[u,v] * plane[y + u - 1, x + v - 1]
///
/// The kernel is not flipped. Beyond the border the last pixel repeats, so the border itself does
/// not look like an edge; a network's layers put zeros there instead.
inline double weighted_sum(const Plane<float>& plane, const Kernel3x3& k, int y, int x) {
    const int up = (std::max)(y - 1, 0), down = (std::min)(y + 1, plane.height - 1);
    const int left = (std::max)(x - 1, 0), right = (std::min)(x + 1, plane.width - 1);
    // clang-format off
    return k[0][0] * plane(up,   left) + k[0][1] * plane(up,   x) + k[0][2] * plane(up,   right) +
           k[1][0] * plane(y,    left) + k[1][1] * plane(y,    x) + k[1][2] * plane(y,    right) +
           k[2][0] * plane(down, left) + k[2][1] * plane(down, x) + k[2][2] * plane(down, right);
    // clang-format on
}

/// The same weighted sum at every pixel. Results may be negative, or above 255.
inline Plane<float> convolve(const Plane<float>& plane, const Kernel3x3& kernel) {
    Plane<float> result(plane.width, plane.height);
    for (int y = 0; y < plane.height; ++y)
        for (int x = 0; x < plane.width; ++x)
            result(y, x) = static_cast<float>(weighted_sum(plane, kernel, y, x));
    return result;
}

/// Sobel's edge strength, whichever way the edge runs. Handbook 3.3.
///
///   strength = sqrt(vertical^2 + horizontal^2)
inline Plane<float> sobel(const Plane<float>& plane) {
    Plane<float> strength(plane.width, plane.height);
    for (int y = 0; y < plane.height; ++y)
        for (int x = 0; x < plane.width; ++x) {
            const double v = weighted_sum(plane, kernel3x3::vertical, y, x);
            const double h = weighted_sum(plane, kernel3x3::horizontal, y, x);
            strength(y, x) = static_cast<float>(std::sqrt(v * v + h * h));
        }
    return strength;
}

}  // namespace glassnet
