#pragma once

#include <doctest/doctest.h>

#include <glassnet/classifier.hpp>
#include <glassnet/io/timm.hpp>

#include "../support/data.hpp"
#include "../support/errors.hpp"
#include "../support/pictures.hpp"
#include "../support/temporary_folder.hpp"
#include "../support/tensors.hpp"

namespace glassnet::test {

/// Small and seeded, with no setting at its default.
inline ClassifierModel tiny_model(std::vector<std::string> labels = {"a \"cat\"", "แมว", "<b>\n"}) {
    MobileNetV2<> network(static_cast<int>(labels.size()), {0.1, Padding::same, 1e-3});
    Random random(1);
    randomise(network.tensors(), random);
    const Preprocessing steps{33,
                              24,
                              0.9,
                              30,
                              Resize::pillow_bilinear,
                              Rounding::onnx_zoo,
                              {0.1, 0.2, 0.3},
                              {0.4, 0.5, 0.6}};
    return {std::move(network), steps, std::move(labels), "a test"};
}

inline ClassifierModel published_model(const std::filesystem::path& weights) {
    return import_timm(weights, read_labels(source_file("weights/imagenet_classes.txt")));
}

}  // namespace glassnet::test
