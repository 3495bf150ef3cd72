#pragma once

#include <vector>

#include "anchors.hpp"
#include "detection.hpp"

namespace glassnet {

/// What an anchor is to learn, when it is not the index of a truth.
inline constexpr int background_anchor = -1;
inline constexpr int ignored_anchor = -2;

/// Decides which anchors answer for which object. Boxes are in fractions of the picture.
///
/// 1. An anchor takes the truth of highest IoU, if that is at least `min_overlap`. Otherwise it is
///    background, or ignored if most of it lies in a crowd.
/// 2. An object that is small or oddly shaped would get no anchor that way. So each truth in turn
///    also claims its best anchor, however poor, among those that no earlier truth has claimed.
inline std::vector<int> match(const Anchors& anchors, const std::vector<Truth>& truths,
                              double min_overlap = 0.5) {
    const int truth_count = static_cast<int>(truths.size());
    std::vector<int> matches(anchors.size(), background_anchor);
    for (int a = 0; a < anchors.size(); ++a) {
        double best = 0;
        for (int t = 0; t < truth_count; ++t) {
            if (truths[t].crowd) {
                const bool inside = share_inside(anchors.boxes[a], truths[t].box) > 0.5;
                if (inside && matches[a] == background_anchor) matches[a] = ignored_anchor;
            } else if (const double overlap = iou(anchors.boxes[a], truths[t].box);
                       overlap >= min_overlap && overlap > best) {
                best = overlap;
                matches[a] = t;
            }
        }
    }

    std::vector<bool> claimed(anchors.size());
    for (int t = 0; t < truth_count; ++t) {
        if (truths[t].crowd) continue;
        const Box& box = truths[t].box;
        int best_anchor = -1;
        double best = -1;
        for (int a = 0; a < anchors.size(); ++a) {
            // A small object has the same IoU with all equal anchors around it: the nearest wins.
            const Box& anchor = anchors.boxes[a];
            const double dx = anchor.centre_x() - box.centre_x();
            const double dy = anchor.centre_y() - box.centre_y();
            const double fit = iou(anchor, box) - 1e-6 * (dx * dx + dy * dy);
            if (!claimed[a] && fit > best) {
                best = fit;
                best_anchor = a;
            }
        }
        if (best_anchor < 0) break;  // more objects than anchors
        claimed[best_anchor] = true;
        matches[best_anchor] = t;
    }
    return matches;
}

}  // namespace glassnet
