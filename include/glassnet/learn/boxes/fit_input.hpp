#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "../../detect/anchors.hpp"
#include "boxed_pictures.hpp"

/// Chooses a detector's input size and anchors from the boxes that it is to find. Time grows with
/// the pixels, so large objects get a small input, and only small objects pay for a large one.
namespace glassnet {

struct InputSize {
    int width, height;
};

/// The value below which this share of them lie.
inline double quantile(std::vector<double> values, double share) {
    const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), values.begin() + rank, values.end());
    return values[static_cast<std::size_t>(rank)];
}

/// One entry for each object. A "side" is that of the square with the same area.
struct ObjectShapes {
    std::vector<double> sides, ratios;                  // in fractions of the picture
    std::vector<double> picture_sides, picture_ratios;  // in pixels

    explicit ObjectShapes(const BoxedPictures& data) {
        for (const BoxedExample& example : data.examples)
            for (const Truth& object : example.in_fractions()) {
                if (object.crowd) continue;
                sides.push_back(std::sqrt(object.box.area()));
                ratios.push_back(object.box.w / object.box.h);
                picture_sides.push_back(std::sqrt(example.width * example.height));
                picture_ratios.push_back(example.width / example.height);
            }
    }

    /// The finest grid has a cell for every 16 pixels, and all but the smallest fifth of the
    /// objects should span two. Enlarging a picture much adds no detail.
    double wanted_input_side() const {
        const double most = std::fmin(512, 1.5 * quantile(picture_sides, 0.5));
        return std::fmin(32 / quantile(sides, 0.2), most);
    }
};

/// An input of about `side` squared pixels, in whole cells of the backbone's last grid.
inline InputSize input_of_shape(double side, double ratio) {
    const double root = std::sqrt(std::clamp(ratio, 0.25, 4.0));
    const auto whole_cells = [](double pixels) {
        return 32 * static_cast<int>(std::lround(pixels / 32));
    };
    return {whole_cells(side * root), whole_cells(side / root)};
}

inline InputSize fit_input(const ObjectShapes& shapes) {
    return input_of_shape(std::fmax(224, shapes.wanted_input_side()),
                          quantile(shapes.picture_ratios, 0.5));
}

/// Two scales and three ratios on each level, the ratios around the typical object's. The scales
/// rise from the smallest objects to the whole picture within three levels, because the first two
/// read features that are trained already, and the later ones have few cells to learn from.
inline AnchorConfig fit_anchors(const ObjectShapes& shapes, const InputSize& input) {
    const double shorter = (std::min)(input.width, input.height);
    const double whole = std::sqrt(1.0 * input.width * input.height) / shorter;
    const double smallest =
        std::clamp(whole * quantile(shapes.sides, 0.1), std::fmin(12 / shorter, 0.2), 0.3);
    const double typical =
        std::clamp(quantile(shapes.ratios, 0.5) * input.width / input.height, 0.2, 5.0);
    AnchorConfig config{AnchorLevels(6)};
    for (int k = 0; k < 12; ++k) {
        const double scale = smallest * std::pow(whole / smallest, std::fmin(k / 5.0, 1.0));
        for (const double ratio : {typical, typical * 1.8, typical / 1.8}) {
            config.levels[k / 2].push_back({scale, ratio});
        }
    }
    return config;
}

}  // namespace glassnet
