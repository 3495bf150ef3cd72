#pragma once

#include "../convolutions.hpp"
#include "constants.hpp"

namespace glassnet::cli::tensorflow {

/// The first convolution that a placeholder reaches, or the `Pad` before it.
int first_layer(const Graph& graph);

/// Follows the first layer's input back to the placeholder.
GraphInput trace_input(const Graph& graph, int first, Constants& constants);

}  // namespace glassnet::cli::tensorflow
