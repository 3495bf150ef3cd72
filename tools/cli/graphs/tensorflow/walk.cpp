#include "walk.hpp"

#include <utility>

#include "detector_outputs.hpp"
#include "layer_nodes.hpp"
#include "picture_input.hpp"

namespace glassnet::cli::tensorflow {
namespace {

/// What a node's output is to us.
struct Feature {
    enum class Kind { map, padded, pooled, rows, result };

    int layer = Convolution::picture;
    int steps = 0;  ///< How many nodes had changed the layer's output by then.
    Kind kind = Kind::map;
    Pads pads = {};
};

class Walk {
public:
    Walk(const Graph& graph, ConvolutionList& list)
        : graph_(graph), list_(list), constants_(graph) {}

    /// Visits each node when all the features that it reads are known.
    void run(int first) {
        list_.input = trace_input(graph_, first, constants_);
        features_[graph_[first].input(0)] = {};
        std::vector<int> waiting(graph_.size()), ready = {first};
        for (const int index : graph_.downstream({first})) {
            for (const int reader : graph_[index].readers) ++waiting[reader];
        }
        for (std::size_t next = 0; next < ready.size(); ++next) {
            const int index = ready[next];
            const Feature output = at_node(graph_[index], [&] { return visit(index); });
            features_[{index, 0}] = output;
            if (output.kind == Kind::result) continue;
            for (const int reader : graph_[index].readers) {
                if (--waiting[reader] == 0 && reader != first) ready.push_back(reader);
            }
        }
        for (const int index : ready) {
            if (features_.at({index, 0}).kind == Kind::result) continue;
            for (const int reader : graph_[index].readers) {
                if (waiting[reader] > 0) throw Misfit(graph_[reader], "it is part of a loop");
            }
        }
        if (!joins_.empty()) read_detector_outputs(graph_, joins_, constants_, list_);
    }

private:
    using Kind = Feature::Kind;

    Feature visit(int index) {
        const Node& node = graph_[index];
        if (node.is_convolution() || node.is({"MatMul", "_FusedMatMul"})) return convolve(node);
        if (is_arithmetic(node)) return calculate(node);
        if (node.is({"FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3"})) {
            return change(node, 0, [&](auto& layer) { apply_batch_norm(layer, node, constants_); });
        }
        if (node.op == "Relu6") {
            return change(node, 0, [](auto& layer) { layer.activation = Activation::relu6; });
        }
        if (node.is({"AvgPool", "Mean"})) return pool(node);
        if (node.op == "ConcatV2") return join(index);

        if (!node.is({"Pad", "Reshape", "Squeeze", "Softmax", "ArgMax"})) refuse(node);
        Feature x = feature(node, 0);
        if (x.kind == Kind::pooled && node.is({"Reshape", "Squeeze"})) return x;
        if (x.kind == Kind::pooled && node.is({"Softmax", "ArgMax"}))
            return finish(x, Kind::result);
        if (x.kind == Kind::map && node.op == "Reshape") return finish(x, Kind::rows);
        if (x.kind != Kind::map || node.op != "Pad") refuse(node);
        x.pads = read_pads(node, constants_);
        return finish(x, Kind::padded);
    }

    [[noreturn]] static void refuse(const Node& node) {
        throw Error("they have no " + node.op.substr(0, 100) + " there");
    }

    /// A layer has one output, so a node must read what the layer has become by now.
    Feature feature(const Node& node, int i) const {
        const auto found = features_.find(node.input(i));
        if (found == features_.end()) throw Error("a feature map belongs at its input");
        const Feature& x = found->second;
        if (x.layer != Convolution::picture && x.steps != progress_[x.layer].steps) {
            throw Error("it branches off in the middle of a layer");
        }
        return x;
    }

    /// Once a layer's output is read, nothing may change it.
    Feature finish(Feature x, Kind kind) {
        if (x.layer != Convolution::picture) progress_[x.layer].finished = true;
        x.kind = kind;
        return x;
    }

    template <class Change>
    Feature change(const Node& node, int input, const Change& apply) {
        Feature x = feature(node, input);
        if (x.layer == Convolution::picture || progress_[x.layer].finished) refuse(node);
        Convolution& layer = list_.convolutions[x.layer];
        if (layer.activation != Activation::linear) refuse(node);
        // TensorFlow's optimiser reorders sums, so a block's shift may come after its shortcut.
        if (layer.shortcut && !node.is({"Add", "AddV2", "AddN", "BiasAdd", "Sub"})) refuse(node);
        apply(layer);
        x.steps = ++progress_[x.layer].steps;
        return x;
    }

    Feature convolve(const Node& node) {
        const Feature x = feature(node, 0);
        const bool pooled = x.kind == Kind::pooled;
        if (x.kind == Kind::rows || (!pooled && !node.is_convolution())) refuse(node);
        const int index = static_cast<int>(list_.convolutions.size());
        if (index == ConvolutionList::max_count) throw Error("it is convolution number 1,001");

        weights_.spend(constants_[node.input(1)].size());
        Convolution layer = read_convolution(node, x.pads, constants_);
        layer.input = finish(x, x.kind).layer;
        layer.pooled = pooled;
        list_.convolutions.push_back(std::move(layer));
        progress_.emplace_back();
        return {index, 0, pooled ? Kind::pooled : Kind::map};
    }

    /// With a constant, or the sum of a block's input and output.
    Feature calculate(const Node& node) {
        const bool left = features_.contains(node.input(0));
        if (!left || !features_.contains(node.input(1))) {
            const int x = left ? 0 : 1;
            return change(node, x, [&](auto& layer) {
                apply_arithmetic(layer, graph_, node, x, constants_);
            });
        }
        const int later = feature(node, 0).layer > feature(node, 1).layer ? 0 : 1;
        const Feature shortcut = feature(node, 1 - later);
        if (!node.is({"Add", "AddV2", "AddN"}) || shortcut.kind != Kind::map) refuse(node);
        finish(shortcut, Kind::map);
        return change(node, later, [&](auto& layer) {
            if (layer.shortcut) refuse(node);
            layer.shortcut = shortcut.layer;
        });
    }

    Feature pool(const Node& node) {
        const Feature x = feature(node, 0);
        if (x.kind != Kind::map || x.layer == Convolution::picture || list_.pooling) refuse(node);
        Pooling pooling{node.name, x.layer};
        if (node.op == "AvgPool") {
            expect_channels_last(node);
            const Axes window = node.integers("ksize");
            if (window.size() != 4 || window[1] < 1 || node.text("padding") != "VALID")
                refuse(node);
            pooling.rows = window[1];
            pooling.columns = window[2];
        } else if (constants_[node.input(1)].integers() != Axes{1, 2}) {
            throw Error("it is not a mean over rows and columns");
        }
        list_.pooling = pooling;
        return finish(x, Kind::pooled);
    }

    /// A detector reshapes each head's output to a row for each anchor, and joins the levels.
    Feature join(int index) {
        const Node& node = graph_[index];
        JoinedHeads joined{index, {}};
        for (int i = 0; i + 1 < std::ssize(node.inputs); ++i) {
            const Feature x = feature(node, i);
            if (x.kind != Kind::rows || x.layer == Convolution::picture) refuse(node);
            joined.layers.push_back(x.layer);
        }
        joins_.push_back(joined);
        return {.kind = Kind::result};
    }

    struct Progress {
        int steps = 0;
        bool finished = false;
    };

    const Graph& graph_;
    ConvolutionList& list_;
    Constants constants_;
    Allowance weights_{Array::max_values};  // many nodes could copy one large constant
    std::map<Port, Feature> features_;
    std::vector<Progress> progress_;  // for each convolution
    std::vector<JoinedHeads> joins_;
};

}  // namespace

ConvolutionList list_convolutions(const Graph& graph) {
    ConvolutionList list;
    try {
        Walk(graph, list).run(first_layer(graph));
    } catch (const Error& error) {
        list.obstacle = error.what();
    }
    return list;
}

}  // namespace glassnet::cli::tensorflow
