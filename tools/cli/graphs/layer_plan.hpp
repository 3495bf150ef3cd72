#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glassnet/models/backbone.hpp>

#include "convolutions.hpp"

namespace glassnet::cli {

/// A convolution's sizes.
struct LayerForm {
    int in, out;
    int height = 1, width = 1, stride = 1;
    bool depthwise = false, pooled = false;

    bool operator==(const LayerForm&) const = default;
};

LayerForm form_of(const Convolution& convolution);

/// Such as "a 3x3 depthwise convolution from 96 to 96 channels with stride 2".
std::string in_words(const LayerForm& form);

/// A convolution of our network, for which the graph must have one.
struct PlannedLayer {
    std::string name;  ///< Of its tensors, such as "backbone.blocks.3.expand".
    LayerForm form;
    int input;  ///< An index into the plan, or `Convolution::picture`.
    Activation activation = Activation::relu6;
    std::optional<int> shortcut = {};  ///< An index into the plan.
    std::optional<int> found = {};     ///< An index into the graph's list.
};

/// The network of this width that the list would have to be. It holds no weights, so that a small
/// file cannot ask for a large network.
std::vector<PlannedLayer> plan_layers(const ConvolutionList& list, const BackboneConfig& config);

}  // namespace glassnet::cli
