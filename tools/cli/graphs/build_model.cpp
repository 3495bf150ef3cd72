#include "build_model.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <glassnet/models/folded_norm.hpp>

#include "../frame/terminal.hpp"
#include "graph_settings.hpp"
#include "matcher.hpp"

namespace glassnet::cli {
namespace {

using TensorsByName = std::map<std::string, Tensor<float>*>;

/// gamma * (x - mean) / sqrt(variance + epsilon) + beta = scale * x + shift
void fill_block(const TensorsByName& to, const std::string& name, const Convolution& from,
                double epsilon) {
    to.at(name + ".conv.weight")->values = from.weight.values;
    Tensor<float>&gamma = *to.at(name + ".norm.gamma"), &beta = *to.at(name + ".norm.beta");
    Tensor<float>& mean = *to.at(name + ".norm.running_mean");
    Tensor<float>& variance = *to.at(name + ".norm.running_variance");
    for (int k = 0; k < from.channels(); ++k) {
        variance[k] = folded_variance(epsilon);
        if (const auto& measured = from.statistics) {
            mean[k] = measured->mean[k];
            variance[k] = static_cast<float>(measured->variance[k] + (measured->epsilon - epsilon));
        }
        gamma[k] = static_cast<float>(from.scale[k] * std::sqrt(variance[k] + epsilon));
        beta[k] = static_cast<float>(from.shift[k] + from.scale[k] * mean[k]);
    }
}

/// If the layer has fewer outputs than the graph's, the graph's first ones are left out. If it has
/// more, its own first ones stay 0.
void fill_dense(const TensorsByName& to, const std::string& name, const Convolution& from) {
    Tensor<float>&weight = *to.at(name + ".weight"), &bias = *to.at(name + ".bias");
    for (int o = (std::max)(0, bias.size() - from.channels()); o < bias.size(); ++o) {
        const int row = o + from.channels() - bias.size();
        bias[o] = static_cast<float>(from.shift[row]);
        for (int i = 0; i < weight.channels(); ++i) {
            weight(o, i) = static_cast<float>(from.scale[row] * from.weight(row, i));
        }
    }
}

void fill_network(const NamedTensors<float>& tensors, const MatchedNetwork& matched,
                  const ConvolutionList& list) {
    TensorsByName to;
    for (const NamedTensor<float>& tensor : tensors) to[tensor.name] = tensor.value;
    for (const PlannedLayer& layer : matched.layers) {
        const Convolution& from = list.convolutions[*layer.found];
        if (to.contains(layer.name + ".bias")) {
            fill_dense(to, layer.name, from);
        } else {
            fill_block(to, layer.name, from, matched.config.epsilon);
        }
    }
}

ClassifierModel build_classifier(const ConvolutionList& list, const MatchedNetwork& matched,
                                 const Preprocessing& steps, const Hints& hints) {
    const PlannedLayer& last = matched.layers.back();
    const int outputs = last.form.pooled ? last.form.out : 0;
    const std::vector<std::string> labels = hints.labels_for_outputs(outputs);
    const int classes = class_count(outputs, labels);
    ClassifierModel model{MobileNetV2<>(classes, matched.config), steps, labels, hints.origin};
    model.check();
    fill_network(model.network.tensors(), matched, list);
    return model;
}

/// Every level must score the background and the same classes for each of its shapes.
int detector_classes(const ConvolutionList& list) {
    int columns = 0;
    for (int k = 0; k < SSDLite<>::level_count; ++k) {
        const int shapes = list.convolutions[list.detector->box_heads[k]].channels() / 4;
        const Convolution& head = list.convolutions[list.detector->class_heads[k]];
        if (k == 0) columns = head.channels() / shapes;
        if (columns >= 2 && head.channels() == shapes * columns) continue;
        throw Error(misfit(head.node,
                           "it does not score the background and every class for each "
                           "of its level's anchors"));
    }
    return columns - 1;
}

DetectorModel build_detector(const ConvolutionList& list, const MatchedNetwork& matched,
                             const Preprocessing& steps, const Hints& hints,
                             std::vector<std::string>& notes) {
    const AnchorConfig anchors = graph_anchors(list);
    const int classes = detector_classes(list);
    std::vector<std::string> labels = hints.labels_for(classes);
    if (std::ssize(labels) == classes + 1 && names_no_class(labels.front())) {
        labels.erase(labels.begin());
    }
    std::replace_if(labels.begin(), labels.end(), names_no_class, "");
    if (hints.labels_have_ids && std::ssize(labels) < classes) {
        notes.push_back("the label map ends at id " + std::to_string(labels.size()) + " of " +
                        std::to_string(classes) + "; the rest will never be reported");
        labels.resize(classes);
    }
    DetectorModel model{SSDLite<>(classes, matched.config, anchors), steps, labels, hints.origin};
    model.check();
    fill_network(model.network.tensors(), matched, list);
    return model;
}

}  // namespace

void BuiltModel::save(const std::filesystem::path& output) const {
    std::visit([&](const auto& one) { save_model(output, one); }, model);
    for (const std::string& note : notes) warn(note);
}

BuiltModel build_model(const ConvolutionList& list, const Hints& hints) {
    // Of all that can be wrong, another architecture is the first to be told.
    const bool sized = list.input.width > 0;
    const Preprocessing usual = usual_preprocessing(hints);
    MatchedNetwork matched = match_network(list, sized ? list.input.height : usual.height,
                                           sized ? list.input.width : usual.width);
    matched.config.epsilon = to_digits(matched.config.epsilon);

    std::vector<std::string> notes;
    const Preprocessing steps = graph_preprocessing(list, hints, notes);
    if (!list.detector) return {build_classifier(list, matched, steps, hints), notes};
    DetectorModel detector = build_detector(list, matched, steps, hints, notes);
    return {std::move(detector), notes};
}

}  // namespace glassnet::cli
