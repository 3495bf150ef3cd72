// One exporter stores the anchors, another computes them in hundreds of nodes, and each spells the
// decoding in its own way. So we do not read that part of the graph, but run it: codes of zero
// decode to the anchors, and codes of one show the scales.

#include "detector_outputs.hpp"

#include <algorithm>
#include <cmath>

#include "../graph_settings.hpp"

namespace glassnet::cli::tensorflow {
namespace {

/// The sigmoid that these heads feed, perhaps through a division by 1. Null if there is none.
const Node* sigmoid_after(const Graph& graph, const JoinedHeads& heads, Constants& constants) {
    for (const int reader : graph[heads.node].readers) {
        const Node* node = &graph[reader];
        if (node->is({"RealDiv", "Div", "Mul"}) && !node->readers.empty()) {
            const Port factor = node->input(node->input(0).node == heads.node ? 1 : 0);
            if (constants[factor].values != std::vector{1.0F}) {
                throw Misfit(*node, "it scales the logits");
            }
            node = &graph[node->readers[0]];
        }
        if (node->op == "Sigmoid") return node;
    }
    return nullptr;
}

/// Unless the graph ends at the sigmoid, it must go on to drop the first column.
void expect_background(const Graph& graph, const Node& sigmoid, Constants& constants) {
    for (const int reader : sigmoid.readers) {
        const Node& node = graph[reader];
        if (node.op == "Slice" && constants[node.input(1)].integers() == Axes{0, 0, 1}) return;
    }
    if (sigmoid.readers.empty()) return;
    throw Misfit(graph[sigmoid.readers[0]], "the background's score is not dropped before it");
}

/// The graph's own way from box codes to boxes.
class Decoding {
public:
    Decoding(const Graph& graph, int codes, int anchors, Constants& constants)
        : graph_(graph), constants_(constants), codes_(codes), anchors_(anchors) {
        const std::vector<int> later = graph.downstream({codes});
        const auto corners = std::find_if(later.begin(), later.end(), [&](int index) {
            return graph[index].op == "Pack" && graph[index].inputs.size() == 4;
        });
        if (corners == later.end()) {
            throw Misfit(graph[codes],
                         "its codes are never decoded, so the anchors are unknown; "
                         "export with export_inference_graph.py");
        }
        corners_ = *corners;
    }

    const Node& node() const { return graph_[corners_]; }

    /// The boxes if every anchor had this code.
    std::vector<Box> boxes(const BoxCode& code) {
        const bool squeezed = graph_[graph_[codes_].readers[0]].op == "Squeeze";
        const Axes shape = squeezed ? Axes{1, anchors_, 1, 4} : Axes{1, anchors_, 4};
        constants_.suppose({codes_, 0}, tabulate(shape, [&](const Axes& at) {
                               return static_cast<float>(code[at.back()]);
                           }));
        const Array& c = constants_[{corners_, 0}];  // top, left, bottom, right
        if (c.shape != Axes{4, anchors_}) throw Misfit(node(), "it is not four corners an anchor");
        std::vector<Box> all(anchors_);
        for (int a = 0; a < anchors_; ++a) {
            all[a] = Box::from_corners(c.at({1, a}), c.at({0, a}), c.at({3, a}), c.at({2, a}));
        }
        return all;
    }

private:
    const Graph& graph_;
    Constants& constants_;
    int codes_, anchors_, corners_ = 0;
};

void read_boxes(Decoding decoding, DetectorOutputs& outputs) {
    outputs.node = decoding.node().name;
    outputs.anchors = decoding.boxes({0, 0, 0, 0});
    const BoxCode moved =
        BoxCoder{1, 1, 1, 1}.encode(decoding.boxes({1, 1, 1, 1}).back(), outputs.anchors.back());
    outputs.coder = {1 / moved[0], 1 / moved[1], 1 / moved[2], 1 / moved[3]};

    const BoxCode trial = {0.7, -1.3, 2.1, -0.4};
    const std::vector<Box> theirs = decoding.boxes(trial);
    for (std::size_t a = 0; a < theirs.size(); ++a) {
        if (iou(outputs.coder.decode(trial, outputs.anchors[a]), theirs[a]) > 0.999) continue;
        throw Misfit(decoding.node(), "it decodes boxes by another rule");
    }
}

}  // namespace

void read_detector_outputs(const Graph& graph, const std::vector<JoinedHeads>& joins,
                           Constants& constants, ConvolutionList& list) {
    const Node& last = graph[joins.back().node];
    if (joins.size() != 2)
        throw Misfit(last, "a detector joins its boxes once, and its scores once");
    for (const JoinedHeads& heads : joins) {
        const Node& node = graph[heads.node];
        if (heads.layers.size() != 6 || constants[node.input(6)].values != std::vector{1.0F}) {
            throw Misfit(node, "it does not join the anchors of six levels");
        }
    }
    const int scores = sigmoid_after(graph, joins[0], constants) ? 0 : 1;
    const Node* sigmoid = sigmoid_after(graph, joins[scores], constants);
    if (!sigmoid) throw Misfit(last, "no sigmoid turns the logits into scores");
    expect_background(graph, *sigmoid, constants);

    const JoinedHeads& boxes = joins[1 - scores];
    list.detector = {boxes.layers, joins[scores].layers};
    read_boxes(Decoding(graph, boxes.node, count_anchors(list), constants), *list.detector);
}

}  // namespace glassnet::cli::tensorflow
