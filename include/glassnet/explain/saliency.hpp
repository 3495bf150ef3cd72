#pragma once

#include <cmath>

#include "../vision/plane.hpp"
#include "parts.hpp"

/// Two answers to "which part of the picture made it say that?". Both take a `Probe`, and an input
/// from `preprocess`.
namespace glassnet {

/// The slope of one class's evidence along the last features.
template <class Probe>
Tensor<float> class_slope(Probe& probe, const Tensor<float>& features, int label) {
    Tensor<float> only_it({1, static_cast<int>(probe.classifier().labels().size())});
    expect_index("class", label, only_it.size());
    only_it[label] = 1;
    return probe.evidence_backward(features, only_it);
}

/// How far a nudge to each pixel would move the class's evidence. Sharp, but speckled.
/// Simonyan et al., "Deep Inside Convolutional Networks".
///
///   saliency[y,x] = max_c |dinput[y,x,c]|
template <class Probe>
Plane<float> saliency(Probe& probe, const Tensor<float>& input, int label) {
    const Tensor<float> features = probe.features(input);
    const Tensor<float> dinput = probe.features_backward(class_slope(probe, features, label));
    Plane<float> map(input.shape[2], input.shape[1]);
    for (int p = 0; p < map.size(); ++p)
        for (int c = 0; c < 3; ++c) map[p] = std::fmax(map[p], std::abs(dinput(p, c)));
    return map;
}

/// Where the features that speak for the class were found. Coarse, as the last maps are.
/// Selvaraju et al., "Grad-CAM".
///
///   weight[k] = mean_p dfeatures[p,k]
///   map[p] = max(0, sum_k weight[k] * features[p,k])
template <class Probe>
Plane<float> grad_cam(Probe& probe, const Tensor<float>& input, int label) {
    const Tensor<float> features = probe.features(input);
    const Tensor<float> weight =
        GlobalAveragePool<float>().forward(class_slope(probe, features, label));
    Plane<float> map(features.shape[2], features.shape[1]);
    for (int p = 0; p < map.size(); ++p) {
        float sum = 0;
        for (int k = 0; k < features.channels(); ++k) sum += weight[k] * features(p, k);
        map[p] = std::fmax(0.0F, sum);
    }
    return map;
}

}  // namespace glassnet
