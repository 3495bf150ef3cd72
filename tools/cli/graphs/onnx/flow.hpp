#pragma once

#include <string>

#include "../list_builder.hpp"
#include "constants.hpp"

namespace glassnet::cli::onnx {

/// A value that depends on the picture. Its shape is followed too, as graphs compute with it.
struct Flow {
    Feature feature;
    Axes shape;
    std::string axes;  ///< A letter for each, such as "NCHW". After pooling only "C" counts.

    /// While it is the picture: whether it is still whole numbers, and how it has been scaled.
    bool whole = false;
    std::array<double, 3> scale = {1, 1, 1}, shift = {0, 0, 0};

    int rank() const { return static_cast<int>(shape.size()); }
    int axis(char letter) const { return static_cast<int>(axes.find(letter)); }
    int size(char letter) const { return shape[axis(letter)]; }
    bool is(Feature::Kind kind) const { return feature.kind == kind; }
    bool has_positions() const { return is(Feature::Kind::map) || is(Feature::Kind::padded); }
};

/// Each returns what the node makes of `x`. None changes a number.
Flow transposed(const Node& node, const Flow& x);
Flow padded(const Node& node, Flow x, const Constants& constants);
Flow reshaped(const Node& node, Flow x, Constants& constants);

/// Reads a Conv, Gemm or MatMul, and gives `x` the shape of its output.
Convolution read_layer(const Node& node, Flow& x, Constants& constants);

}  // namespace glassnet::cli::onnx
