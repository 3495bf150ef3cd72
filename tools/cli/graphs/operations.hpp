#pragma once

#include <vector>

#include "node.hpp"

namespace glassnet::cli {

using Operands = std::vector<const Array*>;

/// Whether `operate` knows the node's operation: those from which graphs compute batch norms,
/// anchors and boxes. They go by TensorFlow's names and rules.
bool can_operate(const BasicNode& node);

/// The sizes that `Reshape` gives to so many values: one of them may be -1, for what is left.
Axes fill_in_sizes(Axes shape, int count);

/// One of the node's outputs.
Array operate(const BasicNode& node, int output, const Operands& operands, Allowance& allowance);

}  // namespace glassnet::cli
