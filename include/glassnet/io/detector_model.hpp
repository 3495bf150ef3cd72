#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "../models/ssdlite.hpp"
#include "anchor_json.hpp"
#include "model_description.hpp"

namespace glassnet {

/// All that a detector's file holds. The anchors' settings are `network.anchor_config`.
struct DetectorModel {
    SSDLite<> network;
    Preprocessing preprocessing;      ///< It stretches the whole picture, and crops nothing.
    std::vector<std::string> labels;  ///< `labels[id - 1]`; empty for an id that is not in use.
    std::string origin;               ///< Where the weights came from, in words.

    Anchors anchors() const {
        return {network.anchor_config, preprocessing.width, preprocessing.height};
    }

    /// Throws if the parts do not fit together.
    void check() const {
        preprocessing.check();
        check_anchors(network.anchor_config);
        if (preprocessing.short_side != 0 || preprocessing.central_fraction != 1) {
            throw Error(
                "a detector must see the whole picture: its preprocessing needs "
                "short_side 0 and central_fraction 1");
        }
        if (std::cmp_not_equal(labels.size(), network.classes)) {
            throw Error("the network has " + std::to_string(network.classes) +
                        " classes, but there are " + std::to_string(labels.size()) +
                        " labels; give one for each id from 1 on, "
                        "\"\" for an unused id, and none for the background");
        }
        if (labels == std::vector<std::string>(labels.size())) throw Error("no class has a name");
    }
};

inline DetectorModel load_detector_model(const Safetensors& file) {
    expect_architecture(file, "ssdlite");
    return naming_errors(file.name(), [&] {
        ModelDescription about = read_description(file);
        const AnchorConfig anchors = read_metadata(file, "anchors", anchors_from_json);
        const int classes = static_cast<int>(about.labels.size());

        // Before the network is built, so that a small file cannot ask for a huge one.
        const auto channels = SSDLite<>::level_channels(about.backbone);
        for (int k = 0; k < SSDLite<>::level_count; ++k) {
            const int outputs = static_cast<int>(anchors.levels[k].size()) * (1 + classes);
            file.expect("class_heads." + std::to_string(k) + ".dense.weight",
                        {outputs, channels[k]});
        }
        DetectorModel model{SSDLite<>(classes, about.backbone, anchors), about.preprocessing,
                            std::move(about.labels), std::move(about.origin)};
        model.check();
        load_weights(file, model.network.tensors());
        return model;
    });
}

inline DetectorModel load_detector_model(const std::filesystem::path& path) {
    return load_detector_model(Safetensors::read(path));
}

inline Metadata describe(const DetectorModel& model) {
    model.check();
    Metadata metadata = describe("ssdlite", {model.network.backbone.config, model.preprocessing,
                                             model.labels, model.origin});
    metadata["anchors"] = anchors_to_json(model.network.anchor_config);
    return metadata;
}

inline void save_model(const std::filesystem::path& path, const DetectorModel& model) {
    naming_errors(to_utf8(path),
                  [&] { save_weights(path, tensors_of(model.network), describe(model)); });
}

}  // namespace glassnet
