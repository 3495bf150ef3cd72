#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "../core/error.hpp"
#include "../core/ranking.hpp"
#include "detection.hpp"

namespace glassnet {

/// Which boxes to report. The defaults are those of the published graph.
struct DetectOptions {
    float min_score = 0.3F;    ///< Boxes that score less are left out.
    float max_overlap = 0.6F;  ///< A box whose IoU with a better one is higher is a duplicate.
    int max_count = 100;       ///< At most this many boxes, the best first.
    bool class_blind = false;  ///< One class for each box, and a car can be a truck's duplicate.

    void check() const {
        if (!(0 <= min_score && min_score <= 1)) throw Error("the score limit must be from 0 to 1");
        if (!(0 <= max_overlap && max_overlap <= 1)) {
            throw Error("the overlap limit must be from 0 to 1");
        }
        if (max_count < 1) throw Error("the number of boxes must be at least 1");
    }
};

/// The rule of handbook 6.3.
inline constexpr DetectOptions handbook_rule = {
    .max_overlap = 0.5F, .max_count = 50, .class_blind = true};

/// Falling score; equal scores keep their order.
template <class Scored>
void sort_by_score(std::vector<Scored>& items) {
    std::vector<double> scores(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) scores[i] = items[i].score;
    std::vector<Scored> sorted;
    sorted.reserve(items.size());
    for (const int i : highest_first(scores)) sorted.push_back(std::move(items[i]));
    items = std::move(sorted);
}

/// Non-maximum suppression. Many anchors find the same object, so go through the boxes from the
/// best down, and keep each one that does not overlap a kept one too much. Handbook 6.3.
inline std::vector<Detection> suppress(std::vector<Detection> candidates,
                                       const DetectOptions& options = {}) {
    options.check();
    sort_by_score(candidates);
    std::vector<Detection> kept;
    for (Detection& candidate : candidates) {
        if (candidate.score < options.min_score) break;
        const auto repeats = [&](const Detection& better) {
            return (options.class_blind || better.id == candidate.id) &&
                   iou(better.box, candidate.box) > options.max_overlap;
        };
        if (std::none_of(kept.begin(), kept.end(), repeats)) kept.push_back(std::move(candidate));
        if (std::cmp_equal(kept.size(), options.max_count)) break;
    }
    return kept;
}

}  // namespace glassnet
