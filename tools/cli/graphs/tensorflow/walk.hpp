#pragma once

#include "../convolutions.hpp"
#include "graph.hpp"

namespace glassnet::cli::tensorflow {

/// Follows the picture through the graph, and lists the convolutions that it meets. It goes by
/// operations and wiring alone: names differ from one exporter to the next.
ConvolutionList list_convolutions(const Graph& graph);

}  // namespace glassnet::cli::tensorflow
