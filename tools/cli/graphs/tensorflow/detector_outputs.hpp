#pragma once

#include <vector>

#include "../convolutions.hpp"
#include "constants.hpp"

namespace glassnet::cli::tensorflow {

/// A node that joins the outputs of one head on each level.
struct JoinedHeads {
    int node;
    std::vector<int> layers;
};

/// Tells the class heads from the box heads, and finds the anchors and the box coder's scales.
void read_detector_outputs(const Graph& graph, const std::vector<JoinedHeads>& joins,
                           Constants& constants, ConvolutionList& list);

}  // namespace glassnet::cli::tensorflow
