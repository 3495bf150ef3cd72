#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "regions.hpp"
#include "threshold.hpp"

/// What moved between two frames of a camera that stands still. Handbook 4.2.
namespace glassnet {

/// difference = |after - before|, for each pixel's brightness
inline Plane<float> frame_difference(const Plane<float>& before, const Plane<float>& after) {
    if (before.width != after.width || before.height != after.height) {
        const auto size = [](const Plane<float>& frame) {
            return std::to_string(frame.width) + " x " + std::to_string(frame.height);
        };
        throw Error("the frames differ in size: " + size(before) + " and " + size(after));
    }
    Plane<float> difference(after.width, after.height);
    for (int i = 0; i < after.size(); ++i) difference[i] = std::abs(after[i] - before[i]);
    return difference;
}

/// The defaults are the handbook's.
struct MotionOptions {
    double delta = 18;  ///< A smaller change of brightness is taken for the sensor's noise.
    int min_area = 12;  ///< So is a region of fewer pixels.
};

struct Motion {
    double changed_share;  ///< Of all the pixels, before dilation.
    std::vector<Region> regions;
};

/// Subtract, threshold, dilate, group. It finds change, not objects: a parked car gives no region,
/// and a moving one often several, where it was and where it is.
inline Motion find_motion(const Plane<float>& before, const Plane<float>& after,
                          const MotionOptions& options = {}) {
    const Mask changed = threshold(frame_difference(before, after), options.delta);
    return {changed.mean(), find_regions(dilate(changed), options.min_area)};
}

}  // namespace glassnet
