#pragma once

#include <map>
#include <string>
#include <vector>

#include <glassnet/models/backbone.hpp>
#include <glassnet/vision/preprocessing.hpp>

#include "model.hpp"

namespace glassnet::cli::onnx {

/// A feature map of a graph that is being written: [1, channels, rows, columns].
struct Map {
    std::string name;
    int channels = 0, rows = 0, columns = 0;
};

/// An ONNX model, written node by node. A node's output bears the node's name.
struct Draft {
    using Attributes = std::map<std::string, Axes>;

    Model model;

    /// These three return the name, for later nodes to read.
    std::string add(const std::string& name, const std::string& op, std::vector<std::string> inputs,
                    const Attributes& attributes = {});
    std::string floats(const std::string& name, Axes shape, std::vector<float> values);
    std::string integers(const std::string& name, const Axes& values);

    std::string scalar(const std::string& name, double value) {
        return floats(name, {}, {static_cast<float>(value)});
    }

    /// Adds the graph's input, which runs from 0 to 255, and normalises it.
    Map picture(const Preprocessing& steps);

    /// `tap`, if given, receives the wide tensor that SSDLite reads.
    Map backbone(const Map& picture, const Backbone<>& network, Map* tap = nullptr);

    /// Batch norm is folded into the convolution.
    Map block(const std::string& name, const Map& x, const ConvBlock<Conv2d<float>>& layer);
    Map block(const std::string& name, const Map& x, const ConvBlock<Depthwise<float>>& layer);
    Map block(const std::string& name, const Map& x, const ConvBlock<Pointwise<float>>& layer);

    /// A dense layer on every cell.
    Map dense(const std::string& name, const Map& x, const Dense<float>& layer);
};

}  // namespace glassnet::cli::onnx
