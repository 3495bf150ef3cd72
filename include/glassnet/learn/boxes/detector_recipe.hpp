#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <string>
#include <utility>

#include "../data/match_classes.hpp"
#include "../recipe.hpp"
#include "../start_detector.hpp"
#include "augment_boxes.hpp"
#include "fit_input.hpp"

/// The settings with which a detector is trained, and how the defaults follow from the data.
namespace glassnet {

/// What has been learned already.
enum class DetectorStart { nothing, backbone, detector };

struct DetectorRecipe {
    DetectorStart start;
    int frozen_parts;
    double backbone_rate;  ///< As a share of the rate of the heads, which have more to learn.
    BoxAugmentOptions augment;
    double pair_chance;  ///< How often two pictures are shown side by side.

    DetectorRecipe(DetectorStart from, const BoxedPictures& data, const TrainOptions& options)
        : start(from),
          // Edges and textures need no retraining, and their large maps cost the most time.
          frozen_parts(options.freeze.value_or(from == DetectorStart::nothing ? 0 : 8)),
          backbone_rate(from == DetectorStart::nothing ? 1 : 0.125),
          augment{.flip = options.flip},
          // Small objects have neighbours anyway, and no pixels to spare.
          pair_chance(quantile(ObjectShapes(data).sides, 0.5) > 0.25 ? 0.4 : 0) {
        options.check();
        if (from == DetectorStart::nothing && frozen_parts > 0) {
            throw Error("train: frozen random weights never learn");
        }
    }
};

/// A new detector on this backbone, with an input and anchors that suit the data.
inline DetectorModel detector_for(const BoxedPictures& data, const ClassifierModel& start,
                                  const TrainOptions& options) {
    const ObjectShapes shapes(data);
    const InputSize input =
        options.size > 0 ? InputSize{options.size, options.size} : fit_input(shapes);
    return detector_from_classifier(start, data.classes, input.width, input.height,
                                    fit_anchors(shapes, input), Random(options.seed).stream(0));
}

/// A trained detector keeps its anchors, and its input unless the objects are too small for it.
/// When the input grows, the finest anchors keep their size in pixels, which is what their heads
/// know, and the coarsest keep their share of the picture.
inline DetectorModel detector_for(const BoxedPictures& data, DetectorModel start,
                                  const TrainOptions& options) {
    const Preprocessing old = start.preprocessing;
    const double side = ObjectShapes(data).wanted_input_side();
    InputSize input{old.width, old.height};
    if (side * side > 1.2 * old.width * old.height) {
        input = input_of_shape(side, 1.0 * old.width / old.height);
    }
    if (options.size > 0) input = {options.size, options.size};
    start.preprocessing = old.with_size(input.width, input.height);

    const double growth = std::fmax(
        1, 1.0 * (std::min)(input.width, input.height) / (std::min)(old.width, old.height));
    for (int k = 0; k < 6; ++k)
        for (AnchorShape& shape : start.network.anchor_config.levels[k])
            shape.scale /= std::pow(growth, 1 - k / 5.0);

    // A class that the detector knows by another spelling keeps its weights too.
    const std::vector<int> places = match_classes(data.classes, start.labels);
    for (std::size_t c = 0; c < places.size(); ++c) {
        if (places[c] >= 0 && as_class_index(data.classes[c]) < 0) {
            start.labels[places[c]] = data.classes[c];
        }
    }
    return with_classes(std::move(start), data.classes, Random(options.seed).stream(0));
}

/// New heads need some hundreds of steps however few the pictures, so small sets get more passes.
inline int default_detector_epochs(int pictures, DetectorStart start) {
    const double epochs = std::clamp(30 * std::pow(160.0 / pictures, 0.6), 8.0, 150.0);
    return static_cast<int>(std::lround(start == DetectorStart::nothing ? 4 * epochs : epochs));
}

inline RunPlan plan_detector_run(const DetectorModel& model, const DetectorRecipe& recipe,
                                 int pictures, const std::filesystem::path& output,
                                 const TrainOptions& options) {
    const Preprocessing& steps = model.preprocessing;
    return {.files = RunFiles(output),
            .epochs = options.epochs > 0 ? options.epochs
                                         : default_detector_epochs(pictures, recipe.start),
            .batch = options.batch > 0 ? options.batch : 8,
            .rate = options.rate > 0 ? options.rate
                                     : (recipe.start == DetectorStart::nothing ? 8e-3 : 2e-3),
            .weight_decay = 0.01,
            .seed = options.seed,
            .task_settings = {{"start model",
                               "checksum " + digest_of(tensors_of(model.network)).text()},
                              {"size",
                               std::to_string(steps.width) + "x" + std::to_string(steps.height)},
                              {"freeze", std::to_string(recipe.frozen_parts)},
                              {"flip", options.flip ? "on" : "off"}},
            .resume = options.resume};
}

}  // namespace glassnet
