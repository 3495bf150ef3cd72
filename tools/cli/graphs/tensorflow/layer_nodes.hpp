#pragma once

#include "../convolutions.hpp"
#include "constants.hpp"

/// The nodes that make up one layer, each read into its `Convolution`.
namespace glassnet::cli::tensorflow {

/// A convolution or a matrix product, with what was fused into it. `before` is a `Pad`'s work.
Convolution read_convolution(const Node& node, const Pads& before, Constants& constants);

Pads read_pads(const Node& node, Constants& constants);

void apply_batch_norm(Convolution& layer, const Node& node, Constants& constants);

/// Arithmetic between the layer's output, which is input `x` of the node, and a constant.
void apply_arithmetic(Convolution& layer, const Graph& graph, const Node& node, int x,
                      Constants& constants);

/// Throws unless the node takes [batch, height, width, channels].
void expect_channels_last(const Node& node);

}  // namespace glassnet::cli::tensorflow
