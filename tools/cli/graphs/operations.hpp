#pragma once

#include <vector>

#include "node.hpp"

namespace glassnet::cli {

using Operands = std::vector<const Array*>;

/// Whether `operate` knows the node's operation: those from which graphs compute batch norms,
/// anchors and boxes. They go by TensorFlow's names and rules.
bool can_operate(const BasicNode& node);

/// One of the node's outputs.
Array operate(const BasicNode& node, int output, const Operands& operands, Allowance& allowance);

}  // namespace glassnet::cli
