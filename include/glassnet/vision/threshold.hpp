#pragma once

#include <array>

#include "plane.hpp"

namespace glassnet {

/// How many pixels there are of each brightness.
using Histogram = std::array<int, 256>;

/// Bin b counts the values from b up to, but not including, b + 1. Values beyond either end go to
/// the first or the last bin. Handbook 2.1.
inline Histogram histogram(const Plane<float>& plane) {
    Histogram bins{};
    for (const float value : plane.values) {
        const int bin = value >= 255 ? 255 : value > 0 ? static_cast<int>(value) : 0;
        bins[bin] += 1;
    }
    return bins;
}

/// The simplest decision: a pixel is on if its value is at least `limit`. Handbook 2.2.
inline Mask threshold(const Plane<float>& plane, double limit) {
    Mask mask(plane.width, plane.height);
    for (int i = 0; i < plane.size(); ++i) mask[i] = plane[i] >= limit;
    return mask;
}

/// Otsu's method lets the picture choose its own threshold. Try every cut t between a dark group,
/// bins 0 to t, and a bright one, and keep the first that parts them best. Handbook 2.3.
///
///   separation = dark pixels * bright pixels * (dark mean - bright mean)^2
///
/// The result is the dark group's last bin, so `threshold(plane, t + 1)` is exactly the bright
/// group. A picture of one brightness has no cut, and gives 127.
inline int otsu(const Histogram& bins) {
    double pixels = 0, sum = 0;
    for (int b = 0; b < 256; ++b) {
        pixels += bins[b];
        sum += 1.0 * b * bins[b];
    }

    int best_cut = 127;
    double best_separation = 0, dark_pixels = 0, dark_sum = 0;
    for (int t = 0; t < 256; ++t) {
        dark_pixels += bins[t];
        dark_sum += 1.0 * t * bins[t];
        const double bright_pixels = pixels - dark_pixels, bright_sum = sum - dark_sum;
        if (dark_pixels == 0 || bright_pixels == 0) continue;

        const double gap = dark_sum / dark_pixels - bright_sum / bright_pixels;
        const double separation = dark_pixels * bright_pixels * gap * gap;
        if (separation > best_separation) {
            best_separation = separation;
            best_cut = t;
        }
    }
    return best_cut;
}

}  // namespace glassnet
