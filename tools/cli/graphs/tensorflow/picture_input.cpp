#include "picture_input.hpp"

namespace glassnet::cli::tensorflow {
namespace {

std::vector<int> reached_by_pictures(const Graph& graph) {
    std::vector<int> placeholders;
    for (int i = 0; i < graph.size(); ++i) {
        if (graph[i].op == "Placeholder") placeholders.push_back(i);
    }
    return graph.downstream(placeholders);
}

void read_placeholder(const Node& node, GraphInput& input) {
    input.node = node.name;
    input.takes_bytes = node.has_type("dtype", Type::uint8) || node.has_type("dtype", Type::int32);
    const Axes shape = node.integers("shape");
    if (shape.size() != 4 || input.resize) return;
    if (shape[1] > 0 && shape[2] > 0) input.set_size(shape[1], shape[2]);
}

void read_resize(const Node& node, Constants& constants, GraphInput& input) {
    if (input.resize) throw Error("the picture is resized twice");
    if (node.number("half_pixel_centers") != 0) {
        throw Error("it resizes by TensorFlow 2's rule; export the network without the resize");
    }
    const Axes size = constants[node.input(1)].integers();
    if (size.size() != 2) throw Error("it has no height and width");
    input.set_size(size[0], size[1]);
    const bool aligns = node.number("align_corners") != 0;
    input.resize = aligns ? Resize::tensorflow_align_corners : Resize::tensorflow;
}

/// The detectors resize in a loop over the batch. It takes pictures out of one TensorArray, and
/// puts them into another. Returns what is put into this one.
Port stored_in(const Graph& graph, Port array) {
    for (const int reader : graph[array].readers) {
        const Node& node = graph[reader];
        if (node.is({"TensorArrayWriteV3", "TensorArrayScatterV3"})) return node.input(2);
    }
    throw Error("it reads an empty TensorArray");
}

}  // namespace

int first_layer(const Graph& graph) {
    for (const int index : reached_by_pictures(graph)) {
        if (!graph[index].is_convolution()) continue;
        const int before = graph[index].input(0).node;
        return graph[before].op == "Pad" ? before : index;
    }
    throw Error(
        "no convolution reads the graph's input, so it is neither MobileNetV2 nor SSDLite; "
        "a graph that calls functions must be frozen first");
}

GraphInput trace_input(const Graph& graph, int first, Constants& constants) {
    std::vector<bool> varies(graph.size());
    for (const int index : reached_by_pictures(graph)) varies[index] = true;

    GraphInput input;
    const auto step_back = [&](const Node& node) {
        if (is_arithmetic(node)) {
            const int x = varies[node.input(0).node] ? 0 : 1;
            const Affine earlier = affine_of(node, x, constants.per_channel(node.input(1 - x), 3));
            for (int c = 0; c < 3; ++c) {
                input.shift[c] += input.scale[c] * earlier.shift[c];
                input.scale[c] *= earlier.scale[c];
            }
            return node.input(x);
        }
        if (node.is({"TensorArrayGatherV3", "TensorArrayReadV3"})) {
            return stored_in(graph, node.input(0));
        }
        if (node.op == "ResizeBilinear") {
            read_resize(node, constants, input);
        } else if (!node.is({"ExpandDims", "Squeeze"}) &&
                   !(node.op == "Cast" && node.has_type("DstT", Type::float32))) {
            throw Error("it is " + node.op + ", but a picture may only be resized and scaled");
        }
        return node.input(0);
    };

    Port port = graph[first].input(0);
    for (int depth = 0; graph[port].op != "Placeholder"; ++depth) {
        const Node& node = graph[port];
        if (depth == Graph::max_depth) throw Misfit(node, "over 200 steps prepare the picture");
        port = at_node(node, [&] { return step_back(node); });
    }
    at_node(graph[port], [&] { read_placeholder(graph[port], input); });
    return input;
}

}  // namespace glassnet::cli::tensorflow
