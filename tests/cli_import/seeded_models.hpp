#pragma once

#include <string>
#include <vector>

#include <glassnet/io/classifier_model.hpp>
#include <glassnet/io/detector_model.hpp>
#include <glassnet/learn/unit_length.hpp>

#include "../support/tensors.hpp"

/// Narrow networks on small pictures. One side is odd at first and even later, so that the two
/// padding rules agree at the stem and differ after it.
namespace glassnet::test {

inline const std::vector<std::string> awkward_labels = {"a \"b\"", "แมว", "<c>"};

inline ClassifierModel seeded_classifier(const BackboneConfig& config, Head head = Head::dense,
                                         double temperature = 1) {
    Random random(1);
    ClassifierModel model{MobileNetV2<>(3, config), {35, 33, 1, 0}, awkward_labels, "seeded", head};
    model.temperature = temperature;
    randomise(model.network.tensors(), random);
    if (head == Head::dense) return model;
    Tensor<float> examples({7, config.features()});
    for (float& value : examples.values) value = random.chance(0.2) ? 1 : 0;
    model.examples = {unit_length(examples), {0, 1, 2, 2, 1, 0, 0}, 0.25};
    return model;
}

inline DetectorModel seeded_detector(Padding padding) {
    Random random(2);
    AnchorConfig anchors{ssd_anchor_levels(0.123456, 0.8), {10, 8, 5, 4}};
    anchors.levels[0].pop_back();
    DetectorModel model{SSDLite<>(3, {0.1, padding, 1e-3}, anchors),
                        Preprocessing::tensorflow(51, 33),
                        {"ball", "", "cup"},
                        "seeded"};
    randomise(model.network.tensors(), random);
    return model;
}

}  // namespace glassnet::test
