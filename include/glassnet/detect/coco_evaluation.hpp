#pragma once

#include <array>
#include <map>
#include <vector>

#include "average_precision.hpp"
#include "judging.hpp"

namespace glassnet {

/// AP is the area under the whole curve, so evaluation must see even the least sure boxes. At the
/// everyday limit of 0.3, a detector's mAP comes out several points too low.
inline constexpr DetectOptions evaluation_rule = {.min_score = 1e-8F};

/// COCO's twelve figures, as fractions, in its order. A figure is -1 if no object counts for it.
struct CocoFigures {
    double ap = -1;  ///< The mean over ten IoU limits, 0.50 to 0.95. Over all classes, "mAP".
    double ap50 = -1, ap75 = -1;                          ///< At one IoU limit.
    double ap_small = -1, ap_medium = -1, ap_large = -1;  ///< Divided at 32^2 and 96^2 pixels.
    double ar1 = -1, ar10 = -1, ar100 = -1;  ///< Recall with so many boxes a picture and class.
    double ar_small = -1, ar_medium = -1, ar_large = -1;
};

inline constexpr std::array<double CocoFigures::*, 12> coco_figure_order = {
    &CocoFigures::ap,       &CocoFigures::ap50,      &CocoFigures::ap75,
    &CocoFigures::ap_small, &CocoFigures::ap_medium, &CocoFigures::ap_large,
    &CocoFigures::ar1,      &CocoFigures::ar10,      &CocoFigures::ar100,
    &CocoFigures::ar_small, &CocoFigures::ar_medium, &CocoFigures::ar_large};

struct ClassEvaluation {
    int id = 0;
    int objects = 0;
    CocoFigures figures;
    std::vector<PrecisionRecall> curve;  ///< At IoU 0.5. `interpolate` gives 101 points to draw.
};

struct CocoEvaluation {
    CocoFigures figures;                   ///< The means over the classes.
    std::vector<ClassEvaluation> classes;  ///< Those that have objects, by rising id.
};

/// Scores a detector as the COCO benchmark does. Add each picture, then ask for the result.
class CocoEvaluator {
public:
    /// Boxes are in pixels. Between equal scores, the picture that was added first ranks higher.
    void add(const std::vector<Truth>& truths, std::vector<Detection> detections) {
        struct OneClass {
            std::vector<Truth> truths;
            std::vector<Detection> detections;
        };
        std::map<int, OneClass> picture;
        sort_by_score(detections);
        for (const Truth& truth : truths) picture[truth.id].truths.push_back(truth);
        for (const Detection& detection : detections) {
            std::vector<Detection>& own = picture[detection.id].detections;
            if (own.size() < 100) own.push_back(detection);
        }
        for (const auto& [id, own] : picture) tallies_[id].add(own.truths, own.detections);
    }

    CocoEvaluation result() const {
        CocoEvaluation all;
        for (const auto& [id, tally] : tallies_) {
            if (tally.objects[any] == 0) continue;
            all.classes.push_back({id, tally.objects[any], tally.figures(), tally.curve(any, 0)});
        }
        for (const auto figure : coco_figure_order) {
            double sum = 0, count = 0;
            for (const ClassEvaluation& one : all.classes) {
                if (one.figures.*figure < 0) continue;
                sum += one.figures.*figure;
                count += 1;
            }
            if (count > 0) all.figures.*figure = sum / count;
        }
        return all;
    }

private:
    // Sizes of object. Windows' headers define `small` as a macro.
    static constexpr int any = 0, little = 1, medium = 2, large = 3;
    static constexpr std::array<AreaRange, 4> ranges = {
        {{0, 1e10}, {0, 32 * 32}, {32 * 32, 96 * 96}, {96 * 96, 1e10}}};

    // The ninth is what COCO's own arithmetic makes of 0.9.
    static constexpr std::array<double, 10> limits = {
        0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.8999999999999999, 0.95};

    struct Judged {
        float score;
        int rank;                                            // in its picture and class, from 0
        std::array<std::array<BoxVerdict, 10>, 4> verdicts;  // [size][limit]
    };

    /// One class, over all pictures.
    struct Tally {
        std::array<int, 4> objects{};  // [size]
        std::vector<Judged> judged;

        void add(const std::vector<Truth>& truths, const std::vector<Detection>& detections) {
            const auto first = judged.size();
            const int count = static_cast<int>(detections.size());
            for (int d = 0; d < count; ++d) judged.push_back({detections[d].score, d, {}});
            for (int size = 0; size < 4; ++size) {
                for (const Truth& truth : truths) objects[size] += ranges[size].counts(truth);
                for (int limit = 0; limit < 10; ++limit) {
                    const auto verdicts = judge(detections, truths, limits[limit], ranges[size]);
                    for (int d = 0; d < count; ++d) {
                        judged[first + d].verdicts[size][limit] = verdicts[d];
                    }
                }
            }
        }

        std::vector<PrecisionRecall> curve(int size, int limit) const {
            std::vector<JudgedAnswer> answers;
            for (const Judged& one : judged) {
                const BoxVerdict verdict = one.verdicts[size][limit];
                if (verdict == BoxVerdict::ignored) continue;
                answers.push_back({one.score, verdict == BoxVerdict::correct});
            }
            return precision_recall_curve(answers, objects[size]);
        }

        /// The mean AP over `count` limits, from `first` on.
        double ap(int size, int first = 0, int count = 10) const {
            if (objects[size] == 0) return -1;
            double sum = 0;
            for (int limit = first; limit < first + count; ++limit) {
                sum += average_precision(interpolate(curve(size, limit)));
            }
            return sum / count;
        }

        /// The mean recall over all limits, with only the best `boxes` of each picture.
        double ar(int size, int boxes = 100) const {
            if (objects[size] == 0) return -1;
            double correct = 0;
            for (const Judged& one : judged)
                for (const BoxVerdict verdict : one.verdicts[size])
                    correct += one.rank < boxes && verdict == BoxVerdict::correct ? 1 : 0;
            return correct / objects[size] / 10;
        }

        CocoFigures figures() const {
            return {ap(any),    ap(any, 0, 1), ap(any, 5, 1), ap(little), ap(medium), ap(large),
                    ar(any, 1), ar(any, 10),   ar(any),       ar(little), ar(medium), ar(large)};
        }
    };

    std::map<int, Tally> tallies_;
};

}  // namespace glassnet
