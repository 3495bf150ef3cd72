#pragma once

#include <deque>
#include <map>
#include <string>

#include "model.hpp"

namespace glassnet::cli::onnx {

/// The values that do not depend on the picture: weights, and the sizes and pads that exporters
/// compute in the graph.
class Constants {
public:
    explicit Constants(const Model& model);

    bool contains(const std::string& name) const { return known_.contains(name); }

    /// A node's input. Throws if it is no constant.
    const Constant& input(const Node& node, int i) const;

    /// Whole numbers that are an attribute in old opsets, and input `i` in new ones.
    Axes integers(const Node& node, const std::string& key, int i) const;

    /// One number, likewise.
    double number(const Node& node, const std::string& key, int i, double fallback) const;

    /// Input `i`, which must broadcast over `shape` so that only the channel decides its value.
    std::vector<float> per_channel(const Node& node, int i, const Axes& shape, int channel_axis);

    /// What a Reshape, Flatten, Squeeze or Unsqueeze makes of a shape.
    Axes reshaped(const Node& node, Axes shape) const;

    /// Works out a node whose inputs are all constants.
    void fold(const Node& node);

    /// Works out a Shape node whose input has this shape.
    void fold_shape(const Node& node, const Axes& shape);

private:
    Array compute(const Node& node);
    Array slice(const Node& node);
    Array gather(const Node& node);
    void keep(const Node& node, Constant value);

    std::map<std::string, const Constant*> known_;
    std::deque<Constant> computed_;
    Allowance allowance_;
};

/// The order of axes that a Transpose gives.
Axes permutation(const Node& node, int rank);

inline bool is_reshape(const Node& node) {
    return node.is({"Reshape", "Flatten", "Squeeze", "Unsqueeze"});
}

}  // namespace glassnet::cli::onnx
