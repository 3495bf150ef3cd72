#pragma once

#include <algorithm>
#include <cmath>

#include "luma.hpp"

namespace glassnet {

/// Three numbers that say whether a frame is fit to be judged at all. When it is not, an empty
/// result means "could not see", and should be reported so. Handbook 8.2 and its reference pages.
struct FrameReading {
    double mean;        ///< Of the luma.
    double deviation;   ///< The luma's standard deviation: the contrast.
    double saturation;  ///< The mean of (largest channel - smallest channel).

    /// Night.
    bool dark() const { return mean < 55; }

    /// Fog or glare: bright, with little contrast and little colour.
    bool washed_out() const { return mean >= 120 && deviation <= 34 && saturation <= 26; }

    /// A covered lens, or a blank screen.
    bool flat() const { return deviation < 18; }
};

/// deviation = sqrt(mean of luma^2 - (mean of luma)^2)
inline FrameReading frame_reading(const ImageView& picture) {
    double sum = 0, squares = 0, spread = 0;
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x) {
            const int red = picture(y, x, 0), green = picture(y, x, 1), blue = picture(y, x, 2);
            const double brightness = luma(red, green, blue);
            sum += brightness;
            squares += brightness * brightness;
            spread += (std::max)({red, green, blue}) - (std::min)({red, green, blue});
        }
    const double pixels = picture.width * picture.height, mean = sum / pixels;
    const double variance = (std::max)(0.0, squares / pixels - mean * mean);
    return {mean, std::sqrt(variance), spread / pixels};
}

}  // namespace glassnet
