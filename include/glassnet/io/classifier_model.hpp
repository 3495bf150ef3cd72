#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "../models/mobilenet_v2.hpp"
#include "classifier_head.hpp"
#include "model_description.hpp"

namespace glassnet {

/// All that a classifier's file holds. Without labels and classes it is a feature extractor, which
/// can `embed` but not `classify`.
struct ClassifierModel {
    MobileNetV2<> network;
    Preprocessing preprocessing;
    std::vector<std::string> labels;  ///< One for each class.
    std::string origin;               ///< Where the weights came from, in words.
    Head head = Head::dense;
    StoredExamples examples = {};  ///< Of a taught model.
    double temperature = 1;        ///< Divides the logits: see explain/calibration.hpp.

    /// Throws if the parts do not fit together.
    void check() const {
        preprocessing.check();
        if (!(0.001 <= temperature && temperature <= 1000))
            throw Error("the temperature must be from 0.001 to 1000");
        const int classes = network.classifier.bias.value.size();
        examples.check(head, classes, network.backbone.config.features());
        if (std::cmp_equal(labels.size(), classes)) return;
        throw Error("the network has " + std::to_string(classes) + " classes, but there are " +
                    std::to_string(labels.size()) + " labels; give one name for each class");
    }
};

/// The tensors that its file holds.
inline NamedTensors<float> stored_tensors(const ClassifierModel& model) {
    NamedTensors<float> all = tensors_of(model.network);
    if (model.examples.belong_to(model.head)) append(all, "examples", tensors_of(model.examples));
    return all;
}

inline ClassifierModel load_classifier_model(const Safetensors& file) {
    expect_architecture(file, "mobilenet_v2");
    ModelDescription about = read_description(file);
    const int classes = static_cast<int>(about.labels.size());
    naming_errors(file.name(),
                  [&] { file.expect("classifier.weight", {classes, about.backbone.features()}); });
    ClassifierModel model{MobileNetV2<>(classes, about.backbone), about.preprocessing,
                          std::move(about.labels), std::move(about.origin)};
    model.head = read_head(file);
    model.examples = read_examples(file, model.head);
    model.temperature = optional_number(file, "temperature", 1);
    load_weights(file, stored_tensors(model));
    naming_errors(file.name(), [&] { model.check(); });
    return model;
}

inline ClassifierModel load_classifier_model(const std::filesystem::path& path) {
    return load_classifier_model(Safetensors::read(path));
}

inline Metadata describe(const ClassifierModel& model) {
    model.check();
    Metadata metadata = describe("mobilenet_v2", {model.network.backbone.config,
                                                  model.preprocessing, model.labels, model.origin});
    describe_head(model.head, model.examples, metadata);
    if (model.temperature != 1) metadata["temperature"] = json_number(model.temperature);
    return metadata;
}

inline void save_model(const std::filesystem::path& path, const ClassifierModel& model) {
    naming_errors(to_utf8(path),
                  [&] { save_weights(path, stored_tensors(model), describe(model)); });
}

}  // namespace glassnet
