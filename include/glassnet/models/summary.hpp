#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mobilenet_v2.hpp"

/// What each layer of a network costs, worked out from shapes without running it. Handbook 5.3.
namespace glassnet {

struct LayerSummary {
    std::string name;  ///< With which the names of its tensors begin.
    std::string kind;  ///< Such as "depthwise 3x3 stride 2".
    Shape output;
    int parameters;  ///< A convolution's include its batch norm's gamma and beta.
    std::int64_t multiply_adds;
};

/// Each `add` lists the layers of one part, and returns the shape of that part's output.
struct Summary {
    std::vector<LayerSummary> layers;

    std::int64_t parameters() const {
        std::int64_t total = 0;
        for (const LayerSummary& layer : layers) total += layer.parameters;
        return total;
    }

    std::int64_t multiply_adds() const {
        std::int64_t total = 0;
        for (const LayerSummary& layer : layers) total += layer.multiply_adds;
        return total;
    }

    /// A convolution or a dense layer uses each of its weights once for each output pixel.
    template <class Layer>
    Shape add(const std::string& name, const Layer& layer, const Shape& input) {
        const Shape output = layer.output_shape(input);
        layers.push_back({name, kind_of(layer), output, count_parameters(tensors_of(layer)),
                          std::int64_t{output.rows()} * layer.weight.value.size()});
        return output;
    }

    /// In use, batch norm folds into the convolution's weights, and so costs nothing.
    template <class Conv>
    Shape add(const std::string& name, const ConvBlock<Conv>& block, const Shape& input) {
        const Shape output = add(name, block.conv, input);
        layers.back().parameters += count_parameters(tensors_of(block.norm));
        return output;
    }

    template <class T>
    Shape add(const std::string& name, const InvertedResidual<T>& block, Shape x,
              Shape* tap = nullptr) {
        if (block.expand) x = add(name + ".expand", *block.expand, x);
        if (tap) *tap = x;
        x = add(name + ".depthwise", block.depthwise, x);
        return add(name + ".project", block.project, x);
    }

    /// `tap`, if given, receives the shape of the wide tensor that SSDLite reads.
    template <class T>
    Shape add(const std::string& name, const Backbone<Plain<T>>& backbone, Shape x,
              Shape* tap = nullptr) {
        x = add(name + ".stem", backbone.stem, x);
        for (int b = 0; b < backbone.block_count; ++b) {
            x = add(name + ".blocks." + std::to_string(b), backbone.blocks[b], x,
                    b == backbone.tapped_block ? tap : nullptr);
        }
        return add(name + ".last", backbone.last, x);
    }

private:
    static std::string size_of(const Window& window) {
        const std::string size = std::to_string(window.height) + "x" + std::to_string(window.width);
        return window.stride == 1 ? size : size + " stride " + std::to_string(window.stride);
    }

    template <class T>
    static std::string kind_of(const Conv2d<T>& layer) {
        return "conv " + size_of(layer.window);
    }
    template <class T>
    static std::string kind_of(const Depthwise<T>& layer) {
        return "depthwise " + size_of(layer.window);
    }
    template <class T>
    static std::string kind_of(const Pointwise<T>& /*layer*/) {
        return "pointwise";
    }
    template <class T>
    static std::string kind_of(const Dense<T>& /*layer*/) {
        return "dense";
    }
};

/// For one picture of this size.
template <class T>
Summary summarise(const MobileNetV2<Plain<T>>& network, int height = 224, int width = 224) {
    Summary summary;
    const Shape features = summary.add("backbone", network.backbone, Shape{1, height, width, 3});
    const Shape fingerprint = network.pool.output_shape(features);
    summary.layers.push_back({"pool", "average pool", fingerprint, 0, 0});
    if (network.classifier.bias.value.size() > 0)
        summary.add("classifier", network.classifier, fingerprint);
    return summary;
}

}  // namespace glassnet
