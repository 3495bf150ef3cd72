#include "layer_nodes.hpp"

#include <algorithm>
#include <utility>

namespace glassnet::cli::tensorflow {
namespace {

void read_filter(Convolution& layer, const Node& node, const Array& filter) {
    const Axes& s = filter.shape;
    if (filter.rank() != 4) throw Error("its filter does not have four axes");
    layer.depthwise = node.op.find("Depthwise") != std::string::npos;
    if (layer.depthwise && s[3] != 1) throw Error("it makes several channels out of each");
    layer.weight = layer.depthwise ? filters_first(filter.values, s[0], s[1], 1, s[2])
                                   : filters_first(filter.values, s[0], s[1], s[2], s[3]);
}

/// A pair for each of batch, height, width and channels.
Pads spatial_pads(const Axes& all) {
    const auto is_small = [](int pad) { return 0 <= pad && pad <= 100; };
    if (all.size() != 8 || !std::all_of(all.begin(), all.end(), is_small) ||
        all[0] + all[1] + all[6] + all[7] != 0) {
        throw Error("it does not pad rows and columns alone");
    }
    return {all[2], all[3], all[4], all[5]};
}

void read_window(Convolution& layer, const Node& node, const Pads& before) {
    expect_channels_last(node);
    const Axes strides = node.integers("strides"), dilations = node.integers("dilations");
    if (!dilations.empty() && dilations != Axes{1, 1, 1, 1}) throw Error("it is dilated");
    layer.stride = strides.size() == 4 ? strides[1] : 0;
    if (strides != Axes{1, layer.stride, layer.stride, 1}) throw Error("its strides differ");

    const std::string padding = node.text("padding");
    if (padding == "VALID") {
        layer.pads = before;
    } else if (before != Pads{}) {
        throw Error("its input is padded twice");
    } else if (padding != "SAME") {
        layer.pads = spatial_pads(node.integers("explicit_paddings"));
    }
}

/// The other input of a product of which one input passes the test.
template <class Test>
std::optional<Port> other_factor(const Node& product, const Test& test) {
    if (product.op != "Mul" || product.inputs.size() != 2) return std::nullopt;
    if (test(product.inputs[0])) return product.inputs[1];
    if (test(product.inputs[1])) return product.inputs[0];
    return std::nullopt;
}

/// A batch norm that is spelt out still holds its statistics:
///
///   factor = rsqrt(variance + epsilon) * gamma      y = x * factor + (beta - mean * factor)
std::optional<NormStatistics> spelt_out_norm(const Graph& graph, const Node& product,
                                             const Node& offset, int channels,
                                             Constants& constants) {
    if (product.op != "Mul" || offset.op != "Sub") return std::nullopt;
    const Port factor = product.input(1);
    const auto mean = other_factor(graph[offset.input(1)], [&](Port p) { return p == factor; });
    const auto is_root = [&](Port p) { return graph[p].op == "Rsqrt"; };
    const auto gamma = other_factor(graph[factor], is_root);
    if (!mean || !gamma) return std::nullopt;
    const Port root = graph[factor].input(graph[factor].input(0) == *gamma ? 1 : 0);
    const Node& sum = graph[graph[root].input(0)];
    if (!sum.is({"Add", "AddV2"}) || constants[sum.input(1)].size() != 1) return std::nullopt;
    return NormStatistics{constants.per_channel(*mean, channels),
                          constants.per_channel(sum.input(0), channels),
                          constants[sum.input(1)].scalar()};
}

}  // namespace

void expect_channels_last(const Node& node) {
    const std::string layout = node.text("data_format");
    if (!layout.empty() && layout != "NHWC") throw Error("its layout is " + layout + ", not NHWC");
}

Convolution read_convolution(const Node& node, const Pads& before, Constants& constants) {
    Convolution layer{node.name};
    const Array& weights = constants[node.input(1)];
    if (weights.size() == 0) throw Error("it has no weights");
    if (node.is_convolution()) {
        read_filter(layer, node, weights);
        read_window(layer, node, before);
    } else {
        if (node.number("transpose_a") != 0) throw Error("it is no dense layer");
        layer.weight = dense_weight(weights, node.number("transpose_b") != 0);
    }
    begin_scaling(layer);

    std::vector<std::string> fused = node.texts("fused_ops");
    if (!fused.empty() && fused.back() == "Relu6") {
        layer.activation = Activation::relu6;
        fused.pop_back();
    }
    if (fused == std::vector<std::string>{"BiasAdd"}) {
        const std::vector<float> bias = constants.per_channel(node.input(2), layer.channels());
        layer.shift.assign(bias.begin(), bias.end());
    } else if (!fused.empty()) {
        throw Error(fused.back() + " is fused into it, where only a bias and ReLU6 belong");
    }
    return layer;
}

Pads read_pads(const Node& node, Constants& constants) {
    return spatial_pads(constants[node.input(1)].integers());
}

void apply_batch_norm(Convolution& layer, const Node& node, Constants& constants) {
    expect_channels_last(node);
    if (!node.attributes.contains("is_training") || node.number("is_training") != 0) {
        throw Error("it measures each batch; export the graph for inference");
    }
    const auto vector = [&](int i) {
        return constants.per_channel(node.input(i), layer.channels());
    };
    const std::vector<float> gamma = vector(1), beta = vector(2);
    apply_norm(layer, gamma, beta, {vector(3), vector(4), node.number("epsilon", 1e-4)});
}

void apply_arithmetic(Convolution& layer, const Graph& graph, const Node& node, int x,
                      Constants& constants) {
    expect_channels_last(node);
    const int channels = layer.channels();
    const Affine step = affine_of(node, x, constants.per_channel(node.input(1 - x), channels));
    if (!layer.statistics && all_equal(layer.shift, 0)) {
        auto measured = spelt_out_norm(graph, graph[node.input(x)], graph[node.input(1 - x)],
                                       channels, constants);
        if (measured) keep_statistics(layer, std::move(*measured));
    }
    apply_affine(layer, step);
}

}  // namespace glassnet::cli::tensorflow
