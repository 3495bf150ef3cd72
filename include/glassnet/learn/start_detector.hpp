#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "../io/classifier_model.hpp"
#include "../io/detector_model.hpp"
#include "../models/new_detector.hpp"

/// The two models from which a detector's training can start.
namespace glassnet {

/// An untrained detector on a classifier's backbone, which goes on getting the colours it knows.
inline DetectorModel detector_from_classifier(const ClassifierModel& classifier,
                                              std::vector<std::string> labels, int width = 300,
                                              int height = 300, const AnchorConfig& anchors = {},
                                              const Random& random = Random()) {
    Preprocessing whole_picture = classifier.preprocessing.with_size(width, height);
    whole_picture.short_side = 0;
    whole_picture.central_fraction = 1;
    const int classes = static_cast<int>(labels.size());
    return {detector_from_backbone(classifier.network.backbone, classes, anchors, random),
            whole_picture, std::move(labels), classifier.origin};
}

/// The same detector for other classes. Only the class heads change, and a class whose name the
/// detector knows keeps what it has learned.
inline DetectorModel with_classes(DetectorModel model, std::vector<std::string> labels,
                                  const Random& random = Random()) {
    std::vector<int> old_ids;
    for (const std::string& label : labels) {
        const auto known = std::find(model.labels.begin(), model.labels.end(), label);
        old_ids.push_back(
            known == model.labels.end() ? 0 : static_cast<int>(known - model.labels.begin()) + 1);
    }
    model.network = with_classes(std::move(model.network), old_ids, random);
    model.labels = std::move(labels);
    return model;
}

}  // namespace glassnet
