#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "../models/mobilenet_v2.hpp"
#include "model_description.hpp"

namespace glassnet {

/// All that a classifier's file holds. Without labels and classes it is a feature extractor, which
/// can `embed` but not `classify`.
struct ClassifierModel {
    MobileNetV2<> network;
    Preprocessing preprocessing;
    std::vector<std::string> labels;  ///< One for each class.
    std::string origin;               ///< Where the weights came from, in words.

    /// Throws if the parts do not fit together.
    void check() const {
        preprocessing.check();
        const int classes = network.classifier.bias.value.size();
        if (std::cmp_equal(labels.size(), classes)) return;
        throw Error("the network has " + std::to_string(classes) + " classes, but there are " +
                    std::to_string(labels.size()) + " labels; give one name for each class");
    }
};

inline ClassifierModel load_classifier_model(const Safetensors& file) {
    expect_architecture(file, "mobilenet_v2");
    ModelDescription about = read_description(file);
    const int classes = static_cast<int>(about.labels.size());
    naming_errors(file.name(),
                  [&] { file.expect("classifier.weight", {classes, about.backbone.features()}); });
    ClassifierModel model{MobileNetV2<>(classes, about.backbone), about.preprocessing,
                          std::move(about.labels), std::move(about.origin)};
    load_weights(file, model.network.tensors());
    return model;
}

inline ClassifierModel load_classifier_model(const std::filesystem::path& path) {
    return load_classifier_model(Safetensors::read(path));
}

inline void save_model(const std::filesystem::path& path, const ClassifierModel& model) {
    naming_errors(to_utf8(path), [&] {
        model.check();
        const ModelDescription about{model.network.backbone.config, model.preprocessing,
                                     model.labels, model.origin};
        save_weights(path, tensors_of(model.network), describe("mobilenet_v2", about));
    });
}

}  // namespace glassnet
