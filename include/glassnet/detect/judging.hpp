#pragma once

#include <vector>

#include "detection.hpp"

namespace glassnet {

enum class BoxVerdict : unsigned char { wrong, correct, ignored };

/// The areas of the objects that count, in square pixels, both ends included.
struct AreaRange {
    double low = 0, high = 1e10;

    bool holds(double area) const { return low <= area && area <= high; }
    bool counts(const Truth& truth) const {
        return !truth.crowd && holds(truth.area.value_or(truth.box.area()));
    }
};

/// Marks one picture's detections, which come best first. Each claims the unclaimed truth that it
/// overlaps most, if the IoU is at least `min_overlap`; so a second box on one object is wrong.
/// Classes are not compared: pass one class at a time, or all for the handbook's rule (6.3).
///
/// COCO adds two excuses. A box that finds only a crowd, or an object outside `range`, is ignored.
/// So is a box that finds nothing and is itself outside `range`.
inline std::vector<BoxVerdict> judge(const std::vector<Detection>& detections,
                                     const std::vector<Truth>& truths, double min_overlap = 0.5,
                                     const AreaRange& range = {}) {
    std::vector<bool> claimed(truths.size());

    // Claims the best free truth among those that count, or among those that do not.
    const auto claim = [&](const Box& box, bool counting) {
        int best_truth = -1;
        double best = min_overlap;
        for (int t = 0; t < static_cast<int>(truths.size()); ++t) {
            const Truth& truth = truths[t];
            if (claimed[t] || range.counts(truth) != counting) continue;
            const double overlap = truth.crowd ? share_inside(box, truth.box) : iou(box, truth.box);
            if (overlap >= best) {
                best = overlap;
                best_truth = t;
            }
        }
        if (best_truth >= 0) claimed[best_truth] = !truths[best_truth].crowd;
        return best_truth >= 0;
    };

    std::vector<BoxVerdict> verdicts;
    verdicts.reserve(detections.size());
    for (const Detection& detection : detections) {
        if (claim(detection.box, true)) {
            verdicts.push_back(BoxVerdict::correct);
        } else if (claim(detection.box, false) || !range.holds(detection.box.area())) {
            verdicts.push_back(BoxVerdict::ignored);
        } else {
            verdicts.push_back(BoxVerdict::wrong);
        }
    }
    return verdicts;
}

}  // namespace glassnet
