#pragma once

#include <vector>

#include "layer_plan.hpp"

namespace glassnet::cli {

struct MatchedNetwork {
    BackboneConfig config;
    std::vector<PlannedLayer> layers;  ///< Each has `found` its convolution.
};

/// Pairs every convolution of the list with a layer of MobileNetV2 or SSDLite, by wiring and sizes,
/// never by name. Throws the first node that does not fit. `rows` and `columns` are the input's.
MatchedNetwork match_network(const ConvolutionList& list, int rows, int columns);

}  // namespace glassnet::cli
