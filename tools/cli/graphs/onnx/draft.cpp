#include "draft.hpp"

#include <algorithm>
#include <utility>

#include <glassnet/fast/steps/fold.hpp>

namespace glassnet::cli::onnx {
namespace {

constexpr Window one_cell = {1, 1, 1, Padding::none};

/// Both padding rules put at least as many zeros after as before.
int zeros_after(const Slide& axis, int size) {
    return (std::max)(axis.before, axis.source(axis.out - 1, size) - axis.in);
}

/// Our weight is [out, height, width, in], and ONNX's [out, in, height, width]. A depthwise filter
/// has an `in` of 1.
Map add_convolution(Draft& draft, const std::string& name, const Map& x,
                    const Tensor<float>& weight, const Window& window, const fast::Affine& after) {
    const int out = weight.shape[0], taps = window.height * window.width;
    const int in = weight.size() / out / taps;
    std::vector<float> values(weight.values.size());
    for (int o = 0; o < out; ++o) {
        const float scale = after.scale.empty() ? 1 : after.scale[o];
        for (int i = 0; i < in; ++i)
            for (int t = 0; t < taps; ++t)
                values[(o * in + i) * taps + t] = scale * weight[(o * taps + t) * in + i];
    }
    const Shape input = {1, x.rows, x.columns, 1};
    const Slide down = window.down(input), across = window.across(input);
    draft.add(
        name, "Conv",
        {x.name,
         draft.floats(name + ".weight", {out, in, window.height, window.width}, std::move(values)),
         draft.floats(name + ".bias", {out}, after.shift)},
        {{"dilations", {1, 1}},
         {"group", {x.channels / in}},
         {"kernel_shape", {window.height, window.width}},
         {"pads",
          {down.before, across.before, zeros_after(down, window.height),
           zeros_after(across, window.width)}},
         {"strides", {window.stride, window.stride}}});
    return {name, out, down.out, across.out};
}

template <class Conv>
Map add_block(Draft& draft, const std::string& name, const Map& x, const ConvBlock<Conv>& layer,
              const Window& window) {
    Map y =
        add_convolution(draft, name, x, layer.conv.weight.value, window, fast::fold(layer.norm));
    if (layer.activation == Activation::relu6) {
        y.name = draft.add(name + ".relu6", "Clip", {y.name}, {{"min", {0}}, {"max", {6}}});
    }
    return y;
}

}  // namespace

std::string Draft::add(const std::string& name, const std::string& op,
                       std::vector<std::string> inputs, const Attributes& attributes) {
    Node node{{name, op, std::move(inputs)}, {name}};
    for (const auto& [key, values] : attributes) {
        node.attributes[key].numbers.assign(values.begin(), values.end());
    }
    model.nodes.push_back(std::move(node));
    return name;
}

std::string Draft::floats(const std::string& name, Axes shape, std::vector<float> values) {
    model.constants[name] = {{std::move(shape), std::move(values)}};
    return name;
}

std::string Draft::integers(const std::string& name, const Axes& values) {
    const int count = static_cast<int>(values.size());
    model.constants[name] = {{{count}, {values.begin(), values.end()}}, Type::int64};
    return name;
}

Map Draft::picture(const Preprocessing& steps) {
    model.inputs = {{"image", {1, 3, steps.height, steps.width}}};
    std::vector<float> scale(3), shift(3);
    for (int c = 0; c < 3; ++c) {
        scale[c] = static_cast<float>(1 / (255 * steps.deviation[c]));
        shift[c] = static_cast<float>(-steps.mean[c] / steps.deviation[c]);
    }
    add("image.scaled", "Mul", {"image", floats("image.scale", {1, 3, 1, 1}, scale)});
    add("image.normalised", "Add", {"image.scaled", floats("image.shift", {1, 3, 1, 1}, shift)});
    return {"image.normalised", 3, steps.height, steps.width};
}

Map Draft::backbone(const Map& picture, const Backbone<>& network, Map* tap) {
    Map x = block("backbone.stem", picture, network.stem);
    for (int b = 0; b < Backbone<>::block_count; ++b) {
        const std::string name = "backbone.blocks." + std::to_string(b);
        const InvertedResidual<float>& layers = network.blocks[b];
        const Map wide = layers.expand ? block(name + ".expand", x, *layers.expand) : x;
        if (tap && b == Backbone<>::tapped_block) *tap = wide;
        const Map filtered = block(name + ".depthwise", wide, layers.depthwise);
        Map y = block(name + ".project", filtered, layers.project);
        if (layers.adds_input) y.name = add(name + ".sum", "Add", {y.name, x.name});
        x = y;
    }
    return block("backbone.last", x, network.last);
}

Map Draft::block(const std::string& name, const Map& x, const ConvBlock<Conv2d<float>>& layer) {
    return add_block(*this, name, x, layer, layer.conv.window);
}

Map Draft::block(const std::string& name, const Map& x, const ConvBlock<Depthwise<float>>& layer) {
    return add_block(*this, name, x, layer, layer.conv.window);
}

Map Draft::block(const std::string& name, const Map& x, const ConvBlock<Pointwise<float>>& layer) {
    return add_block(*this, name, x, layer, one_cell);
}

Map Draft::dense(const std::string& name, const Map& x, const Dense<float>& layer) {
    return add_convolution(*this, name, x, layer.weight.value, one_cell,
                           {{}, layer.bias.value.values});
}

}  // namespace glassnet::cli::onnx
