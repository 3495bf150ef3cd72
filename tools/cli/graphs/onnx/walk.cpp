#include "walk.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "../layer_steps.hpp"
#include "flow.hpp"

namespace glassnet::cli::onnx {
namespace {

/// In the file's order, without those that no end depends on.
std::vector<const Node*> nodes_leading_to(const Model& model,
                                          const std::vector<std::string>& ends) {
    std::set<std::string_view> needed(ends.begin(), ends.end());
    const auto is_needed = [&](const std::string& name) {
        return !name.empty() && needed.contains(name);
    };
    std::vector<const Node*> nodes;
    for (auto node = model.nodes.rbegin(); node != model.nodes.rend(); ++node) {
        if (std::none_of(node->output_names.begin(), node->output_names.end(), is_needed)) continue;
        needed.insert(node->input_names.begin(), node->input_names.end());
        nodes.push_back(&*node);
    }
    return {nodes.rbegin(), nodes.rend()};
}

Flow read_picture(const Terminal& picture, const Preprocessing& usual, GraphInput& input) {
    input.node = picture.name;
    input.takes_bytes = picture.type == Type::uint8 || picture.type == Type::int32;
    Flow x{{}, picture.shape, "NCHW", !is_floating(picture.type)};
    if (x.rank() == 4 && x.shape[1] != 3 && x.shape[3] == 3) x.axes = "NHWC";
    if (x.rank() != 4 || (x.size('C') != 3 && x.size('C') != 0) ||
        (x.whole && !input.takes_bytes)) {
        throw Error(misfit(picture.name, "it is no batch of colour pictures"));
    }
    if (x.size('H') > 0 || x.size('W') > 0) {
        input.set_size(x.size('H') > 0 ? x.size('H') : usual.height,
                       x.size('W') > 0 ? x.size('W') : usual.width);
    }
    const Axes open_sizes = {1, 3, usual.height, usual.width};
    for (int a = 0; a < 4; ++a) {
        if (x.shape[a] == 0) x.shape[a] = open_sizes[std::string_view("NCHW").find(x.axes[a])];
    }
    return x;
}

class Walk {
public:
    Walk(const Model& model, ConvolutionList& list)
        : model_(model), list_(list), builder_(list), constants_(model) {}

    void run(const std::vector<std::string>& ends, const Preprocessing& usual) {
        if (model_.inputs.size() != 1) {
            throw Error("the graph has " + std::to_string(model_.inputs.size()) +
                        " inputs, but MobileNetV2 takes one picture");
        }
        flows_[model_.inputs[0].name] = read_picture(model_.inputs[0], usual, list_.input);
        for (const Node* node : nodes_leading_to(model_, ends))
            at_node(*node, [&] { visit(*node); });
        for (const std::string& end : ends) {
            if (flows_.contains(end) && !flows_.at(end).is(Kind::padded)) continue;
            throw Error(misfit(end, "this output is none of the network's"));
        }
        if (list_.convolutions.empty())
            throw Error("no convolution reads the graph's input, so it is not MobileNetV2");
    }

private:
    using Kind = Feature::Kind;

    void visit(const Node& node) {
        const std::string& output = node.output_names[0];
        if (flows_.contains(output) || constants_.contains(output))
            throw Error("its output's name comes twice");
        const bool reads_values = !node.is({"Shape", "CastLike"});
        bool varies = varies_at(node, 0);
        for (int i = 0; i < std::ssize(node.input_names); ++i) {
            const std::string& name = node.input_names[i];
            if (name.empty() || constants_.contains(name)) continue;
            if (!flows_.contains(name)) {
                throw Error("it reads \"" + name.substr(0, 200) +
                            "\", which no node before it gives");
            }
            varies = varies || reads_values;
        }
        if (!varies) return constants_.fold(node);
        if (node.op == "Shape")
            return constants_.fold_shape(node, flows_.at(node.input_names[0]).shape);
        flows_[output] = node.is({"Add", "Sub", "Mul", "Div"}) ? calculate(node) : step(node);
    }

    bool varies_at(const Node& node, int i) const {
        return node.has_input(i) && flows_.contains(node.input_names[i]);
    }

    Flow flow(const Node& node, int i) const {
        if (!varies_at(node, i)) refuse(node);
        const Flow& x = flows_.at(node.input_names[i]);
        builder_.current(x.feature);
        return x;
    }

    Flow step(const Node& node) {
        Flow x = flow(node, 0);
        if (node.is({"Conv", "Gemm", "MatMul"})) return convolve(node, x);
        if (node.is({"GlobalAveragePool", "AveragePool", "ReduceMean"})) return pool(node, x);
        if (node.is({"Softmax", "LogSoftmax", "ArgMax", "Sigmoid"})) return conclude(node, x);
        if (node.op == "Transpose") return transposed(node, x);
        if (is_reshape(node) || node.op == "Gather") return reshaped(node, x, constants_);

        if (node.op == "BatchNormalization") {
            x.feature = builder_.change(node, x.feature,
                                        [&](Convolution& layer) { normalise(layer, node, x); });
        } else if (node.op == "Clip") {
            if (constants_.number(node, "min", 1, -1) != 0 ||
                constants_.number(node, "max", 2, -1) != 6) {
                throw Error("it does not clip to 0 and 6");
            }
            x.feature = builder_.change(
                node, x.feature, [](Convolution& layer) { layer.activation = Activation::relu6; });
        } else if (node.op == "Pad") {
            x = padded(node, x, constants_);
            if (x.is(Kind::padded)) builder_.finish(x.feature, Kind::padded);
        } else if (node.op == "Cast" && is_floating(static_cast<Type>(node.integer("to")))) {
            x.whole = false;
        } else if (node.op == "Dropout") {
            if (constants_.number(node, "training_mode", 2, 0) != 0) throw Error(in_training);
        } else if (node.op != "Identity") {
            refuse(node);
        }
        return x;
    }

    Flow convolve(const Node& node, Flow x) {
        if (x.feature.layer == Convolution::picture) {
            list_.input.scale = x.scale;
            list_.input.shift = x.shift;
        }
        Convolution layer = read_layer(node, x, constants_);
        x.feature = builder_.convolve(x.feature, std::move(layer));
        return x;
    }

    void normalise(Convolution& layer, const Node& node, const Flow& x) {
        if (node.number("training_mode") != 0 || node.output_names.size() > 1)
            throw Error(in_training);
        if (x.axis('C') != 1) refuse(node);
        const auto vector = [&](int i) {
            return constants_.per_channel(node, i, {layer.channels()}, 0);
        };
        apply_norm(layer, vector(1), vector(2),
                   {vector(3), vector(4), node.number("epsilon", 1e-5)});
    }

    /// With a constant, or the sum of a block's input and output.
    Flow calculate(const Node& node) {
        const int side = varies_at(node, 0) ? 0 : 1;
        Flow x = flow(node, side);
        if (varies_at(node, 1 - side)) {
            const Flow other = flow(node, 1);
            if (node.op != "Add" || other.axes != x.axes || other.shape != x.shape) refuse(node);
            x.feature = builder_.add_shortcut(node, x.feature, other.feature);
            return x;
        }
        const Affine by =
            affine_of(node, side, constants_.per_channel(node, 1 - side, x.shape, x.axis('C')));
        if (x.feature.layer != Convolution::picture) {
            x.feature = builder_.change(
                node, x.feature, [&](Convolution& layer) { apply_affine(layer, by); },
                node.is({"Add", "Sub"}));
            return x;
        }
        if (x.whole || !x.is(Kind::map)) refuse(node);
        for (int c = 0; c < 3; ++c) {
            x.scale[c] *= by.scale[c];
            x.shift[c] = x.shift[c] * by.scale[c] + by.shift[c];
        }
        return x;
    }

    Flow pool(const Node& node, Flow x) {
        if (!x.is(Kind::map)) refuse(node);
        Axes over = node.op == "ReduceMean" ? constants_.integers(node, "axes", 1) : Axes{2, 3};
        std::string letters;
        for (const int axis : over) letters += x.axes[axis_within(axis, 4)];
        const Axes pads = node.integers("pads");
        const bool whole_window = node.integers("kernel_shape") == Axes{x.shape[2], x.shape[3]} &&
                                  (pads.empty() || pads == Axes(4)) &&
                                  !node.text("auto_pad").starts_with("SAME");
        if ((letters != "HW" && letters != "WH") || (node.op == "AveragePool" && !whole_window)) {
            throw Error("it is not the mean of the whole last feature map");
        }
        x.feature = builder_.pool(node, x.feature);
        x.shape[x.axis('H')] = x.shape[x.axis('W')] = 1;
        if (node.number("keepdims", 1) != 0) return x;
        return {x.feature, {x.size('N'), x.size('C')}, "NC"};
    }

    /// Our classifier ends in a softmax, whether or not the graph does.
    Flow conclude(const Node& node, Flow x) {
        const bool picks = node.op == "ArgMax", flattens = !picks && model_.opset < 13;
        const bool scores = x.is(Kind::pooled) || (picks && x.is(Kind::result));
        if (!scores || !list_.convolutions[x.feature.layer].pooled) refuse(node);
        if (node.op == "Sigmoid") {  // of one logit, it is a softmax over two classes
            if (x.size('C') != 1) refuse(node);
            return {builder_.finish(x.feature, Kind::result), x.shape, x.axes};
        }
        if (x.size('C') == 1) refuse(node);
        const int axis = axis_within(node.integer("axis", picks ? 0 : flattens ? 1 : -1), x.rank());
        if (axis != x.axis('C') && !(flattens && 0 < axis && axis < x.axis('C'))) {
            throw Error("it does not run over the classes");
        }
        x.feature = builder_.finish(x.feature, Kind::result);
        if (picks) x.shape[axis] = 1;
        return x;
    }

    static constexpr const char* in_training =
        "it is set to train; call eval() on the model before exporting it";

    const Model& model_;
    ConvolutionList& list_;
    ListBuilder builder_;
    Constants constants_;
    std::map<std::string, Flow> flows_;
};

}  // namespace

ConvolutionList list_convolutions(const Model& model, const std::vector<std::string>& ends,
                                  const Preprocessing& usual) {
    ConvolutionList list;
    try {
        Walk(model, list).run(ends, usual);
    } catch (const Error& error) {
        list.obstacle = error.what();
    }
    return list;
}

}  // namespace glassnet::cli::onnx
