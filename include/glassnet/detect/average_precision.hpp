#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "suppression.hpp"

namespace glassnet {

/// A detection, once it has been judged.
struct JudgedAnswer {
    float score;
    bool correct;
};

/// What a user sees who shows only the answers that score at least `score`. Handbook 6.4.
///
///   precision = correct / shown (1 if none is shown)        recall = correct / real objects
struct PrecisionRecall {
    float score = 1;
    int shown = 0, correct = 0, real = 0;

    double precision() const { return shown > 0 ? static_cast<double>(correct) / shown : 1; }
    double recall() const { return real > 0 ? static_cast<double>(correct) / real : 0; }
};

/// Lowers the score limit one answer at a time.
inline std::vector<PrecisionRecall> precision_recall_curve(std::vector<JudgedAnswer> answers,
                                                           int real) {
    sort_by_score(answers);
    std::vector<PrecisionRecall> curve;
    curve.reserve(answers.size());
    int shown = 0, correct = 0;
    for (const JudgedAnswer& answer : answers) {
        shown += 1;
        correct += answer.correct ? 1 : 0;
        curve.push_back({answer.score, shown, correct, real});
    }
    return curve;
}

/// The area under the curve, as the handbook takes it:
///   AP = sum over the correct answers of (the precision there) / real objects
inline double average_precision(const std::vector<PrecisionRecall>& curve) {
    double area = 0, recall = 0;
    for (const PrecisionRecall& point : curve) {
        area += point.precision() * (point.recall() - recall);
        recall = point.recall();
    }
    return area;
}

/// The curve as COCO smooths it; its AP is the mean of these 101 numbers.
///   precision[i] = the best precision at any recall of at least i * 0.01, or 0 if there is none
using InterpolatedPrecision = std::array<double, 101>;

inline InterpolatedPrecision interpolate(const std::vector<PrecisionRecall>& curve) {
    InterpolatedPrecision precision{};
    double best = 0;
    auto point = curve.rbegin();
    for (int i = 100; i >= 0; --i) {
        for (; point != curve.rend() && point->recall() >= i * 0.01; ++point) {
            best = (std::max)(best, point->precision());
        }
        precision[i] = best;
    }
    return precision;
}

inline double average_precision(const InterpolatedPrecision& precision) {
    double sum = 0;
    for (const double value : precision) sum += value;
    return sum / 101;
}

}  // namespace glassnet
