#pragma once

#include <vector>

#include "graph.hpp"

namespace glassnet::cli::tensorflow {

using Operands = std::vector<const Array*>;

/// Whether `operate` knows the node's operation: those from which graphs compute batch norms,
/// anchors and boxes.
bool can_operate(const Node& node);

/// One of the node's outputs.
Array operate(const Node& node, int output, const Operands& operands, Allowance& allowance);

}  // namespace glassnet::cli::tensorflow
