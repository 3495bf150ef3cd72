#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "../core/random.hpp"
#include "resize.hpp"

/// Shows a network each picture a little differently every time, so that it learns the subject and
/// not the picture. Hue is never changed: red against blue may be the very thing to learn.
namespace glassnet {

struct AugmentOptions {
    bool flip = true;            ///< Turn it off for text, arrows and left against right.
    double smallest_area = 0.5;  ///< The crop's, as a share of the largest that fits.
    double most_squeeze = 1.2;   ///< How much wider or taller than its shape the crop may be.
    double light = 0.2;          ///< Brightness and contrast each change by up to this share.
};

inline Image mirrored(Image image) {
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width / 2; ++x)
            for (int c = 0; c < 3; ++c) std::swap(image(y, x, c), image(y, image.width - 1 - x, c));
    return image;
}

/// v = brightness * (mean + contrast * (v - mean)). One rising curve serves all three channels, so
/// a pixel's strongest channel stays its strongest.
inline Image relit(Image image, double brightness, double contrast) {
    std::uint64_t sum = 0;
    for (const std::uint8_t v : image.pixels) sum += v;
    const double mean = static_cast<double>(sum) / static_cast<double>(image.pixels.size());
    std::array<std::uint8_t, 256> curve{};
    for (int v = 0; v < 256; ++v) {
        const double lit = brightness * (mean + contrast * (v - mean));
        curve[v] = static_cast<std::uint8_t>(std::lround(std::clamp(lit, 0.0, 255.0)));
    }
    for (std::uint8_t& v : image.pixels) v = curve[v];
    return image;
}

inline Image randomly_relit(Image image, double light, Random& random) {
    const double brightness = random.uniform(1 - light, 1 + light);
    return relit(std::move(image), brightness, random.uniform(1 - light, 1 + light));
}

/// A part of a picture, about `aspect` times as wide as it is high.
inline SourceBox random_crop(int width, int height, double aspect, const AugmentOptions& options,
                             Random& random) {
    const double widest = std::fmin(width, height * aspect);
    const double scale = std::sqrt(random.uniform(options.smallest_area, 1));
    const double squeeze = std::pow(options.most_squeeze, random.uniform(-0.5, 0.5));
    const double w = std::fmin(width, widest * scale * squeeze);
    const double h = std::fmin(height, widest / aspect * scale / squeeze);
    const double left = random.uniform(0, width - w), top = random.uniform(0, height - h);
    return {static_cast<float>(left), static_cast<float>(top),
            static_cast<float>(std::fmin(left + w, width)),
            static_cast<float>(std::fmin(top + h, height))};
}

/// A random crop of that `aspect`, resized to `width` x `height`, relit and perhaps mirrored.
inline Image augment(const ImageView& picture, int width, int height, double aspect,
                     const AugmentOptions& options, Random random) {
    const SourceBox box = random_crop(picture.width, picture.height, aspect, options, random);
    Image image = resize(picture, width, height, Filter::bicubic, box);
    image = randomly_relit(std::move(image), options.light, random);
    return options.flip && random.chance(0.5) ? mirrored(std::move(image)) : image;
}

}  // namespace glassnet
