#include "flow.hpp"

#include <algorithm>

#include "../layer_steps.hpp"

namespace glassnet::cli::onnx {
namespace {

void expect_small(const Axes& pads) {
    if (std::all_of(pads.begin(), pads.end(), [](int pad) { return 0 <= pad && pad <= 100; }))
        return;
    throw Error("its pads are not from 0 to 100");
}

/// From [out, in, height, width] to [out, height, width, in].
Tensor<float> channels_last(const Array& filter) {
    const int out = filter.shape[0], in = filter.shape[1], taps = filter.shape[2] * filter.shape[3];
    Tensor<float> weight({out, filter.shape[2], filter.shape[3], in});
    for (int o = 0; o < out; ++o)
        for (int i = 0; i < in; ++i)
            for (int t = 0; t < taps; ++t)
                weight[(o * taps + t) * in + i] = filter.values[(o * in + i) * taps + t];
    return weight;
}

void read_conv(Convolution& layer, const Node& node, const Array& filter, Flow& x) {
    if (filter.rank() != 4 || x.rank() != 4) throw Error("its filter does not have four axes");
    if (x.has_positions() ? x.axes != "NCHW" : x.axis('C') != 1) {
        throw Error("its input is not laid out as batch, channels, rows and columns");
    }
    const int groups = node.integer("group", 1);
    layer.depthwise = groups != 1;
    if (layer.depthwise && (filter.shape[0] != groups || filter.shape[1] != 1)) {
        throw Error("it is a grouped convolution, but not a depthwise one");
    }
    layer.weight = channels_last(filter);

    const Axes strides = node.integers("strides"), dilations = node.integers("dilations");
    if (!dilations.empty() && dilations != Axes{1, 1}) throw Error("it is dilated");
    layer.stride = strides.empty() ? 1 : strides[0];
    if (layer.stride < 1 || (!strides.empty() && strides != Axes{layer.stride, layer.stride})) {
        throw Error("its strides differ");
    }
    const std::string rule = node.text("auto_pad");
    if (rule == "SAME_UPPER") {
        if (x.is(Feature::Kind::padded)) throw Error("its input is padded twice");
        for (const int a : {2, 3}) x.shape[a] = (x.shape[a] - 1) / layer.stride + 1;
        return;
    }
    if (!rule.empty() && rule != "NOTSET" && rule != "VALID")
        throw Error("it pads by another rule");
    Axes pads = node.integers("pads");  // top, left, bottom, right
    if (pads.empty() || rule == "VALID") pads.assign(4, 0);
    if (pads.size() != 4) throw Error("it does not have four pads");
    expect_small(pads);
    const auto [top, bottom, left, right] = x.feature.pads;
    layer.pads = {top + pads[0], bottom + pads[2], left + pads[1], right + pads[3]};
    for (const int a : {2, 3}) {
        const int room = x.shape[a] + pads[a - 2] + pads[a] - filter.shape[a];
        if (room < 0) throw Error("its filter is larger than its input");
        x.shape[a] = room / layer.stride + 1;
    }
}

/// PyTorch's newer exporter can spell a reshape as a Gather of every number in turn.
Axes gathered(const Node& node, const Flow& x, Constants& constants) {
    if (x.rank() != 1) refuse(node);
    const Axes& shape = constants.input(node, 1).shape;
    const auto longest = std::max_element(shape.begin(), shape.end());
    if (longest == shape.end() || *longest != x.shape[0]) refuse(node);
    const std::vector<float> places =
        constants.per_channel(node, 1, shape, static_cast<int>(longest - shape.begin()));
    for (int i = 0; i < std::ssize(places); ++i) {
        if (places[i] != static_cast<float>(i)) throw Error("it rearranges the channels");
    }
    return shape;
}

}  // namespace

Flow transposed(const Node& node, const Flow& x) {
    const Axes order = permutation(node, x.rank());
    if (order[0] != 0) refuse(node);
    Flow y = x;
    for (int a = 0; a < x.rank(); ++a) {
        y.shape[a] = x.shape[order[a]];
        y.axes[a] = x.axes[order[a]];
    }
    return y;
}

Flow padded(const Node& node, Flow x, const Constants& constants) {
    const Axes pads = constants.integers(node, "pads", 1);  // all the starts, then all the ends
    if (std::count(pads.begin(), pads.end(), 0) == std::ssize(pads)) return x;
    if (!x.is(Feature::Kind::map)) refuse(node);
    const std::string mode = node.text("mode");
    if ((!mode.empty() && mode != "constant") || constants.number(node, "value", 2, 0) != 0) {
        throw Error("it pads with something other than zeros");
    }
    const Axes axes = node.has_input(3) ? constants.input(node, 3).integers() : Axes{0, 1, 2, 3};
    if (pads.size() != 2 * axes.size()) throw Error("it does not have two pads for each axis");
    expect_small(pads);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const int a = axis_within(axes[i], x.rank()), before = pads[i],
                  after = pads[axes.size() + i];
        if (before + after == 0) continue;
        if (x.axes[a] != 'H' && x.axes[a] != 'W')
            throw Error("it does not pad rows and columns alone");
        const int first = x.axes[a] == 'H' ? 0 : 2;
        x.feature.pads[first] += before;
        x.feature.pads[first + 1] += after;
        x.shape[a] += before + after;
    }
    x.feature.kind = Feature::Kind::padded;
    return x;
}

/// Only axes of size 1 may come or go.
Flow reshaped(const Node& node, Flow x, Constants& constants) {
    if (x.has_positions()) refuse(node);
    const int channels = x.size('C');
    Axes before = x.shape, after = x.shape = node.op == "Gather"
                                                 ? gathered(node, x, constants)
                                                 : constants.reshaped(node, x.shape);
    std::erase(before, 1);
    std::erase(after, 1);
    const auto last = std::find(x.shape.rbegin(), x.shape.rend(), channels);
    if (before != after || last == x.shape.rend()) throw Error("it rearranges the channels");
    x.axes.assign(x.shape.size(), '-');
    x.axes[x.shape.rend() - last - 1] = 'C';
    return x;
}

Convolution read_layer(const Node& node, Flow& x, Constants& constants) {
    Convolution layer{node.name};
    const Constant& weights = constants.input(node, 1);
    if (x.is(Feature::Kind::result) || x.whole) refuse(node);
    if (weights.size() == 0) throw Error("it has no weights that are floats");
    if (node.op == "Conv") {
        read_conv(layer, node, weights, x);
    } else {
        if (x.has_positions() || x.axis('C') != x.rank() - 1 || node.number("transA") != 0)
            refuse(node);
        layer.weight = dense_weight(weights, node.number("transB") != 0);
    }
    const int channels = x.shape[x.axis('C')] = layer.channels();
    begin_scaling(layer, node.number("alpha", 1));
    if (node.has_input(2)) {
        const std::vector<float> bias = constants.per_channel(node, 2, {1, channels}, 1);
        const double beta = node.number("beta", 1);
        for (int k = 0; k < channels; ++k) layer.shift[k] = beta * bias[k];
    }
    return layer;
}

}  // namespace glassnet::cli::onnx
