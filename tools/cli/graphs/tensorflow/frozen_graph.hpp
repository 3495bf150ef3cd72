#pragma once

#include <string_view>
#include <vector>

#include "graph.hpp"

/// A GraphDef as a protocol buffer, such as frozen_inference_graph.pb.
namespace glassnet::cli::tensorflow {

/// The format has no signature, but it begins with a node: a name, then an operation.
bool is_frozen_graph(std::string_view content);

std::vector<Node> read_frozen_graph(std::string_view content);

}  // namespace glassnet::cli::tensorflow
