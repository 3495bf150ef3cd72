#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "plane.hpp"

/// From a mask's loose pixels to things with a place and a size. Handbook 4.2.
namespace glassnet {

/// Grows a mask by one pixel in all eight directions, which closes small gaps: a pixel is on if
/// any pixel of the 3 x 3 square round it was.
inline Mask dilate(const Mask& mask) {
    Mask grown(mask.width, mask.height);
    for (int y = 0; y < mask.height; ++y) {
        const int up = (std::max)(y - 1, 0), down = (std::min)(y + 1, mask.height - 1);
        for (int x = 0; x < mask.width; ++x) {
            const int left = (std::max)(x - 1, 0), right = (std::min)(x + 1, mask.width - 1);
            // clang-format off
            grown(y, x) = mask(up,   left) | mask(up,   x) | mask(up,   right) |
                          mask(y,    left) | mask(y,    x) | mask(y,    right) |
                          mask(down, left) | mask(down, x) | mask(down, right);
            // clang-format on
        }
    }
    return grown;
}

/// Pixels that hang together by their sides. Touching at a corner is not enough.
struct Region {
    PixelBox box;  ///< The smallest that holds them all.
    int area = 0;  ///< How many they are.

    bool operator==(const Region&) const = default;
};

/// A flood fill: switches off the whole region of one pixel that is on, and measures it. Pixels
/// wait in a list, because a recursion as deep as a large region would overflow the call stack.
inline Region take_region(Mask& mask, int first_y, int first_x) {
    std::vector<std::pair<int, int>> waiting;
    const auto reach = [&](int y, int x) {
        if (!mask.inside(y, x) || !mask(y, x)) return;
        mask(y, x) = 0;
        waiting.emplace_back(y, x);
    };

    int area = 0, top = first_y, bottom = first_y, left = first_x, right = first_x;
    reach(first_y, first_x);
    while (!waiting.empty()) {
        const auto [y, x] = waiting.back();
        waiting.pop_back();
        area += 1;
        top = (std::min)(top, y);
        bottom = (std::max)(bottom, y);
        left = (std::min)(left, x);
        right = (std::max)(right, x);
        reach(y - 1, x);
        reach(y + 1, x);
        reach(y, x - 1);
        reach(y, x + 1);
    }
    return {{left, top, right - left + 1, bottom - top + 1}, area};
}

/// All regions of at least `min_area` pixels, the largest first. Equal ones stay in reading order.
inline std::vector<Region> find_regions(Mask mask, int min_area = 1) {
    std::map<int, std::vector<Region>, std::greater<>> by_area;
    for (int y = 0; y < mask.height; ++y)
        for (int x = 0; x < mask.width; ++x) {
            if (!mask(y, x)) continue;
            const Region region = take_region(mask, y, x);
            if (region.area >= min_area) by_area[region.area].push_back(region);
        }

    std::vector<Region> regions;
    for (const auto& [area, equals] : by_area)
        regions.insert(regions.end(), equals.begin(), equals.end());
    return regions;
}

}  // namespace glassnet
