#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "../layers/sigmoid.hpp"
#include "candidates.hpp"

namespace glassnet {

/// From a network's numbers to the objects in picture n, best first, with boxes in fractions of
/// the picture. Handbook 6.3.
///
///   score = sigmoid(logit), for each class on its own
///   box   = the anchor, moved by its code; then suppression; then clipped to the picture
template <std::floating_point T>
std::vector<Detection> decode(const Predictions<T>& predictions, int n, const Anchors& anchors,
                              const std::vector<std::string>& labels,
                              const DetectOptions& options = {}) {
    options.check();
    predictions.expect_anchors(anchors);
    if (std::cmp_not_equal(labels.size(), predictions.classes())) {
        throw Error("the network has " + std::to_string(predictions.classes()) + " classes, and " +
                    std::to_string(labels.size()) + " labels");
    }

    // Suppression stops when it has enough, so it seldom needs more than the best few hundred.
    std::vector<Detection> found;
    for (std::size_t count = 512;; count *= 4) {
        std::vector<Detection> boxes;
        for (const Candidate<T>& c : best_candidates(predictions, n, labels, options, count)) {
            const auto score = static_cast<float>(sigmoid(c.logit));
            boxes.push_back({c.id, {}, score, predictions.box(n, c.anchor, anchors)});
        }
        const bool took_all = boxes.size() < count;
        found = suppress(std::move(boxes), options);
        if (took_all || std::cmp_equal(found.size(), options.max_count)) break;
    }

    for (Detection& detection : found) {
        detection.label = labels[detection.id - 1];
        detection.box = intersection(detection.box, {0, 0, 1, 1});
    }
    std::erase_if(found, [](const Detection& detection) { return detection.box.empty(); });
    return found;
}

}  // namespace glassnet
