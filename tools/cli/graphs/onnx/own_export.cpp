// The convolutions are read as anybody's. A taught head and the decoding of boxes are not read, but
// made from the metadata; the model is then exported again, and must give the same graph.

#include "own_export.hpp"

#include <algorithm>
#include <cmath>

#include "../graph_settings.hpp"
#include "export.hpp"
#include "walk.hpp"

namespace glassnet::cli::onnx {
namespace {

[[noreturn]] void refuse_change(const std::string& node) {
    throw Error(misfit(node, "it has changed since `glassnet export` wrote it; convert that file"));
}

bool nearly_equal(double a, double b) { return std::abs(a - b) <= 1e-5 * std::abs(b) + 1e-12; }

const Constant& constant_named(const Model& graph, const std::string& name) {
    if (!graph.constants.contains(name)) refuse_change(name);
    return graph.constants.at(name);
}

void expect_same_graph(const Model& graph, const Model& ours) {
    for (std::size_t i = 0; i < (std::max)(graph.nodes.size(), ours.nodes.size()); ++i) {
        if (i == graph.nodes.size()) refuse_change(ours.nodes[i].name);
        if (i == ours.nodes.size()) refuse_change(graph.nodes[i].name);
        const Node &a = graph.nodes[i], &b = ours.nodes[i];
        if (a.op != b.op || a.input_names != b.input_names || a.output_names != b.output_names ||
            a.attributes != b.attributes) {
            refuse_change(a.name);
        }
    }
    for (const auto& [name, b] : ours.constants) {
        const Constant& a = constant_named(graph, name);
        if (a.shape == b.shape &&
            std::equal(a.values.begin(), a.values.end(), b.values.begin(), nearly_equal))
            continue;
        refuse_change(name);
    }
}

/// The walk up to these ends. The picture must be taken as the metadata says.
ConvolutionList walk_own(const Model& graph, const std::vector<std::string>& ends,
                         const Preprocessing& steps) {
    ConvolutionList list = list_convolutions(graph, ends, steps);
    if (!list.obstacle.empty()) throw Error(list.obstacle);
    GraphInput& input = list.input;
    input.takes_bytes = true;
    for (int c = 0; c < 3; ++c) {
        if (nearly_equal(input.scale[c] * 255, 1 / steps.deviation[c]) &&
            nearly_equal(input.shift[c], -steps.mean[c] / steps.deviation[c]))
            continue;
        refuse_change(input.node);
    }
    return list;
}

BuiltModel import_detector(const Model& graph, const Safetensors& about, const Hints& hints) {
    const Preprocessing steps = usual_preprocessing(hints);
    const AnchorConfig anchors = read_metadata(about, "anchors", anchors_from_json);
    std::vector<std::string> ends;
    for (const std::string heads : {"box_heads.", "class_heads."}) {
        for (int k = 0; k < SSDLite<>::level_count; ++k)
            ends.push_back(heads + std::to_string(k) + ".dense");
    }
    ConvolutionList list = walk_own(graph, ends, steps);
    list.input.resize = steps.resize;
    DetectorOutputs& outputs = list.detector.emplace();
    outputs.stated = anchors;
    for (const std::string& end : ends) {
        const auto head = std::find_if(list.convolutions.begin(), list.convolutions.end(),
                                       [&](const Convolution& one) { return one.node == end; });
        const std::size_t level = outputs.box_heads.size();
        const bool boxes = level < anchors.levels.size();
        if (head == list.convolutions.end() ||
            (boxes && head->channels() != 4 * std::ssize(anchors.levels[level]))) {
            refuse_change(end);
        }
        (boxes ? outputs.box_heads : outputs.class_heads)
            .push_back(static_cast<int>(head - list.convolutions.begin()));
    }
    count_anchors(list);
    BuiltModel built = build_model(list, hints);
    expect_same_graph(graph, export_model(std::get<DetectorModel>(built.model)));
    return built;
}

BuiltModel import_taught(const Model& graph, const Safetensors& about, Hints hints) {
    std::vector<std::string> labels = hints.labels.value_or(hints.like->labels);
    const int classes = static_cast<int>(labels.size());
    hints.labels.reset();
    BuiltModel built =
        build_model(walk_own(graph, {"embedding"}, usual_preprocessing(hints)), hints);
    auto& model = std::get<ClassifierModel>(built.model);
    const int features = model.network.backbone.config.features();
    model.labels = std::move(labels);
    model.head = read_head(about);
    model.temperature = optional_number(about, "temperature", 1);
    if (about.metadata.contains("example_labels")) {
        model.examples = described_examples(about);
        const int count = static_cast<int>(model.examples.labels.size());
        model.examples.fingerprints = {{count, features},
                                       constant_named(graph, "examples.weight").values};
    }
    Allowance().spend(classes * (features + std::ssize(model.examples.labels)));
    Dense<float>& dense = model.network.classifier = {features, classes};
    if (model.head == Head::softmax_layer) {
        const Constant& bias = constant_named(graph, "classifier.bias");
        if (bias.size() != classes)
            throw Error("the network has " + std::to_string(bias.size()) +
                        " classes; give one name for each");
        dense.bias.value.values = bias.values;
        dense.weight.value = {{classes, features},
                              constant_named(graph, "classifier.weight").values};
    }
    expect_same_graph(graph, export_model(model));
    return built;
}

}  // namespace

bool is_own_export(const Model& graph) {
    return graph.metadata.contains("format") && graph.metadata.at("format") == "glassnet";
}

BuiltModel import_own_export(const Model& graph, const Hints& hints) {
    // The metadata is a model file's, so it is read as a model file without tensors.
    const std::string header = to_safetensors(NamedTensors<float>(), graph.metadata);
    const Safetensors about = Safetensors::view(header, "its metadata");
    const bool detects = architecture_of(about) == "ssdlite";
    CatalogueEntry stated;
    stated.labels = read_metadata(about, "labels", labels_from_json);
    stated.preprocessing = read_metadata(about, "preprocessing", preprocessing_from_json);
    Hints own = hints;
    own.like = &stated;
    own.origin = metadata_text(about, "origin");

    if (detects) return import_detector(graph, about, own);
    if (read_head(about) != Head::dense) return import_taught(graph, about, own);
    return build_model(walk_own(graph, graph.output_names(), *stated.preprocessing), own);
}

}  // namespace glassnet::cli::onnx
