#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "../layers/softmax.hpp"
#include "parts.hpp"

/// One class against all the others: what an attack pushes on, and how it knows when to stop.
namespace glassnet {

/// The slope, along the input behind `features`, of
///
///   log odds = e[label] - log sum_others exp(e[k])
///   de[label] = 1        de[k] = -softmax_others(e)[k]
///
/// It points as the cross-entropy's does, reversed, but does not vanish when a score reaches 1.
template <class Probe>
Tensor<float> odds_slope(Probe& probe, const Tensor<float>& features, int label) {
    Tensor<float> e = probe.evidence(features);
    e[label] = -1e30F;
    Tensor<float> de = Softmax<float>().forward(e);
    for (float& slope : de.values) slope = -slope;
    de[label] = 1;
    return probe.features_backward(probe.evidence_backward(features, de));
}

/// The best score of any other class.
inline double rival_of(int label, const std::vector<float>& scores) {
    double rival = 0;
    for (int k = 0; k < static_cast<int>(scores.size()); ++k) {
        if (k != label) rival = std::fmax(rival, scores[k]);
    }
    return rival;
}

/// Above 1 if the class is the answer.
inline double lead_of(int label, const std::vector<float>& scores) {
    return (scores[label] + 1e-30) / (rival_of(label, scores) + 1e-30);
}

inline void expect_rivals(std::size_t classes) {
    if (classes < 2) throw Error("only a model with two or more classes can be fooled");
}

}  // namespace glassnet
