#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "../../detect/detection.hpp"
#include "../../vision/augment.hpp"
#include "../../vision/sheet.hpp"

/// Augmentation for a detector: the boxes must move with the pixels. Each time, the network looks
/// at the picture through another window. A window smaller than the picture crops it and makes the
/// objects larger; a larger one puts grey around it and makes them smaller. All boxes here are in
/// fractions of their picture.
namespace glassnet {

struct BoxAugmentOptions {
    bool flip = true;
    double smallest = 0.6, largest = 1.4;  ///< The window's side, as a share of the picture's.
    double most_squeeze = 1.3;             ///< How much wider or taller it may be.
    double light = 0.3;                    ///< Brightness and contrast change by up to this share.
};

struct BoxedImage {
    Image picture;
    std::vector<Truth> objects;
};

struct CropWindow {
    Box box;
    double min_cover;  ///< It holds at least this share of one object, if there are any.
};

/// As in the SSD paper, first draws how much of an object must stay in view, then tries windows
/// until one obliges. Failing that, the window is the whole picture.
inline CropWindow random_window(const std::vector<Truth>& objects, const BoxAugmentOptions& options,
                                Random& random) {
    constexpr std::array<double, 4> minimums = {0.6, 0.8, 0.9, 0.99};
    const double min_cover = minimums[random.below(4)];
    for (int attempt = 0; attempt < 50; ++attempt) {
        const double side =
            options.smallest * std::pow(options.largest / options.smallest, random.uniform());
        const double squeeze = std::pow(options.most_squeeze, random.uniform(-0.5, 0.5));
        const double w = side * squeeze, h = side / squeeze;
        const Box window{random.uniform() * (1 - w), random.uniform() * (1 - h), w, h};
        const auto is_covered = [&](const Truth& object) {
            return !object.crowd && share_inside(object.box, window) >= min_cover;
        };
        if (objects.empty() || std::any_of(objects.begin(), objects.end(), is_covered)) {
            return {window, min_cover};
        }
    }
    return {{0, 0, 1, 1}, min_cover};
}

/// The objects in fractions of the window. One that is mostly cut off is neither a fair question
/// nor background, so it becomes a crowd, which the loss passes over.
inline std::vector<Truth> seen_through(const Box& window, const std::vector<Truth>& objects) {
    std::vector<Truth> seen;
    for (const Truth& object : objects) {
        const Box part = intersection(object.box, window);
        if (part.w < 1e-6 || part.h < 1e-6) continue;
        const Box moved{part.x - window.x, part.y - window.y, part.w, part.h};
        seen.push_back({object.id, moved.scaled(1 / window.w, 1 / window.h),
                        object.crowd || share_inside(object.box, window) < 0.4});
    }
    return seen;
}

/// The pixels in the window, as a picture of `width` x `height`.
inline Image seen_through(const Box& window, const Image& picture, int width, int height) {
    Image canvas(width, height);
    std::fill(canvas.pixels.begin(), canvas.pixels.end(), std::uint8_t{118});
    const Box part = intersection(window, {0, 0, 1, 1});
    const auto column = [&](double x) { return std::lround((x - window.x) / window.w * width); };
    const auto row = [&](double y) { return std::lround((y - window.y) / window.h * height); };
    const int left = static_cast<int>(column(part.x)), top = static_cast<int>(row(part.y));
    const int columns = static_cast<int>(column(part.right())) - left;
    const int rows = static_cast<int>(row(part.bottom())) - top;

    const Box from = part.scaled(picture.width, picture.height);
    const Image shown = resize(picture, columns, rows, Filter::bilinear,
                               {static_cast<float>(from.x), static_cast<float>(from.y),
                                static_cast<float>(std::fmin(from.right(), picture.width)),
                                static_cast<float>(std::fmin(from.bottom(), picture.height))});
    paste(canvas, shown, left, top);
    return canvas;
}

inline BoxedImage augment(BoxedImage whole, int width, int height, const BoxAugmentOptions& options,
                          Random random) {
    for (Truth& object : whole.objects) object.box = intersection(object.box, {0, 0, 1, 1});
    const Box window = random_window(whole.objects, options, random).box;
    BoxedImage sample{seen_through(window, whole.picture, width, height),
                      seen_through(window, whole.objects)};
    sample.picture = randomly_relit(std::move(sample.picture), options.light, random);
    if (options.flip && random.chance(0.5)) {
        sample.picture = mirrored(std::move(sample.picture));
        for (Truth& object : sample.objects) object.box.x = 1 - object.box.right();
    }
    return sample;
}

/// Two pictures of one height as one. Most photos show a single object, and a detector that has
/// seen no neighbours draws one box around two.
inline BoxedImage side_by_side(const BoxedImage& left, const BoxedImage& right) {
    BoxedImage both{Image(left.picture.width + right.picture.width, left.picture.height), {}};
    int start = 0;
    for (const BoxedImage* half : {&left, &right}) {
        paste(both.picture, half->picture, start, 0);
        for (Truth object : half->objects) {
            object.box = object.box.scaled(1.0 * half->picture.width / both.picture.width, 1);
            object.box.x += 1.0 * start / both.picture.width;
            both.objects.push_back(object);
        }
        start += half->picture.width;
    }
    return both;
}

}  // namespace glassnet
