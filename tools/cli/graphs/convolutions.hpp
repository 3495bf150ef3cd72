#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <glassnet/detect/anchors.hpp>
#include <glassnet/models/conv_block.hpp>
#include <glassnet/vision/preprocessing.hpp>

/// What is left of a graph when its framework's habits are taken away. Every reader of graphs
/// fills a `ConvolutionList`, and `build_model` makes a network of it.
namespace glassnet::cli {

/// What a batch norm measured of a convolution's output.
struct NormStatistics {
    std::vector<float> mean, variance;
    double epsilon = 0;
};

/// Rows and columns of zeros: top, bottom, left, right.
using Pads = std::array<int, 4>;

/// y = activation(scale * convolve(input) + shift) + shortcut
///
/// A bias and a batch norm, folded or not, both come down to `scale` and `shift`. A dense layer is
/// a 1x1 convolution.
struct Convolution {
    static constexpr int picture = -1;

    std::string node;                  ///< The graph's name for it.
    int input = picture;               ///< An index into the list.
    bool pooled = false;               ///< It reads the input's mean over all positions.
    std::optional<int> shortcut = {};  ///< An index into the list.

    Tensor<float> weight = {};  ///< [out, height, width, in]; `in` is 1 if it is depthwise.
    bool depthwise = false;
    int stride = 1;
    std::optional<Pads> pads = {};  ///< None for `Padding::same`.

    std::vector<double> scale = {}, shift = {};  ///< [out]
    std::optional<NormStatistics> statistics = {};
    Activation activation = Activation::linear;

    int channels() const { return weight.shape[0]; }
};

/// What the graph does before its first convolution: resize, then x * scale + shift.
struct GraphInput {
    std::string node;
    int width = 0, height = 0;  ///< At the first convolution; 0 if any size will do.
    std::optional<Resize> resize = {};
    bool takes_bytes = false;  ///< Floats may run to 1 or to 255, or be scaled already.
    std::array<double, 3> scale = {1, 1, 1}, shift = {0, 0, 0};

    void set_size(int rows, int columns) {
        if (rows < 1 || columns < 1 || (std::max)(rows, columns) > Preprocessing::max_side) {
            throw Error("the input's width and height must be from 1 to 8192");
        }
        height = rows;
        width = columns;
    }
};

/// A mean over positions.
struct Pooling {
    std::string node;
    int input = 0;
    int rows = 0, columns = 0;  ///< The window; 0 if it is the whole map at any size.
};

/// Which convolutions speak for the anchors, finest grid first, and what their numbers mean.
struct DetectorOutputs {
    std::vector<int> box_heads, class_heads;
    std::string node = {};  ///< Where the boxes are decoded.
    std::vector<Box> anchors = {};
    BoxCoder coder = {};
    std::optional<AnchorConfig> stated =
        {};  ///< In place of those three, if the file gives the rule.
};

struct ConvolutionList {
    static constexpr int max_count = 1000;

    GraphInput input;
    std::vector<Convolution> convolutions;  ///< Each comes after those that it reads.
    std::optional<Pooling> pooling;
    std::optional<DetectorOutputs> detector;

    /// Why the reader stopped early, if it did. A convolution before that point may not fit either,
    /// so it is the matcher that reports this.
    std::string obstacle;
};

/// The words with which a graph is refused.
inline std::string misfit(const std::string& node, const std::string& reason) {
    return "node \"" + node.substr(0, 200) + "\" does not fit MobileNetV2 or SSDLite: " + reason;
}

}  // namespace glassnet::cli
