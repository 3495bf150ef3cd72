#include "walk.hpp"

#include "../list_builder.hpp"
#include "detector_outputs.hpp"
#include "layer_nodes.hpp"
#include "picture_input.hpp"

namespace glassnet::cli::tensorflow {
namespace {

class Walk {
public:
    Walk(const Graph& graph, ConvolutionList& list)
        : graph_(graph), list_(list), builder_(list), constants_(graph) {}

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
            return builder_.change(node, feature(node, 0), [&](Convolution& layer) {
                apply_batch_norm(layer, node, constants_);
            });
        }
        if (node.op == "Relu6") {
            return builder_.change(node, feature(node, 0), [](Convolution& layer) {
                layer.activation = Activation::relu6;
            });
        }
        if (node.is({"AvgPool", "Mean"})) return pool(node);
        if (node.op == "ConcatV2") return join(index);

        if (!node.is({"Pad", "Reshape", "Squeeze", "Softmax", "ArgMax"})) refuse(node);
        Feature x = feature(node, 0);
        if (x.kind == Kind::pooled && node.is({"Reshape", "Squeeze"})) return x;
        if (x.kind == Kind::pooled && node.is({"Softmax", "ArgMax"}))
            return builder_.finish(x, Kind::result);
        if (x.kind == Kind::map && node.op == "Reshape") return builder_.finish(x, Kind::rows);
        if (x.kind != Kind::map || node.op != "Pad") refuse(node);
        x.pads = read_pads(node, constants_);
        return builder_.finish(x, Kind::padded);
    }

    Feature feature(const Node& node, int i) const {
        const auto found = features_.find(node.input(i));
        if (found == features_.end()) throw Error("a feature map belongs at its input");
        return builder_.current(found->second);
    }

    Feature convolve(const Node& node) {
        const Feature x = feature(node, 0);
        if (x.kind == Kind::rows || (x.kind != Kind::pooled && !node.is_convolution()))
            refuse(node);
        return builder_.convolve(x, read_convolution(node, x.pads, constants_));
    }

    /// With a constant, or the sum of a block's input and output.
    Feature calculate(const Node& node) {
        const bool left = features_.contains(node.input(0));
        if (left && features_.contains(node.input(1))) {
            if (!node.is({"Add", "AddV2", "AddN"})) refuse(node);
            return builder_.add_shortcut(node, feature(node, 0), feature(node, 1));
        }
        const int x = left ? 0 : 1;
        const auto apply = [&](Convolution& layer) {
            apply_arithmetic(layer, graph_, node, x, constants_);
        };
        // TensorFlow's optimiser reorders sums, so a block's shift may come after its shortcut.
        return builder_.change(node, feature(node, x), apply, !node.is({"Mul", "Div", "RealDiv"}));
    }

    Feature pool(const Node& node) {
        const Feature x = feature(node, 0);
        if (node.op == "Mean") {
            if (constants_[node.input(1)].integers() == Axes{1, 2}) return builder_.pool(node, x);
            throw Error("it is not a mean over rows and columns");
        }
        expect_channels_last(node);
        const Axes window = node.integers("ksize");
        if (window.size() != 4 || window[1] < 1 || node.text("padding") != "VALID") refuse(node);
        return builder_.pool(node, x, window[1], window[2]);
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

    const Graph& graph_;
    ConvolutionList& list_;
    ListBuilder builder_;
    Constants constants_;
    std::map<Port, Feature> features_;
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
