#pragma once

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <glassnet/io/detector_model.hpp>
#include <glassnet/io/labels.hpp>

#include "../support/data.hpp"
#include "../support/tensors.hpp"

namespace glassnet::test {

inline std::vector<std::string> coco_labels() {
    return read_labels(source_file("weights/coco.json"));
}

/// A small detector with random weights.
inline DetectorModel random_detector(std::vector<std::string> labels,
                                     const AnchorConfig& anchors = {}) {
    SSDLite<> network(static_cast<int>(labels.size()), {0.1, Padding::same, 1e-3}, anchors);
    Random random(1);
    randomise(network.tensors(), random);
    return {std::move(network), Preprocessing::tensorflow(64, 48), std::move(labels), "a test"};
}

/// In any picture it finds class `id`, with a score of 0.75, in a box of half the picture's width
/// and height that starts an eighth in from the left and a quarter down.
inline DetectorModel scripted_detector(std::vector<std::string> labels, int id) {
    SSDLite<> network(static_cast<int>(labels.size()), {.width = 0.1});
    for (auto& head : network.class_heads) {
        head.dense.bias.value = Tensor<float>::filled(head.dense.bias.value.shape, -10);
    }
    // The last level has one cell, whose first anchor is a centred square of side 0.95.
    network.class_heads[5].dense.bias.value[id] = std::log(3.0F);
    Tensor<float>& code = network.box_heads[5].dense.bias.value;
    code[1] = 10 * -0.125F / 0.95F;
    code[2] = code[3] = 5 * std::log(0.5F / 0.95F);
    return {std::move(network), Preprocessing::tensorflow(32, 32), std::move(labels), "a test"};
}

}  // namespace glassnet::test
