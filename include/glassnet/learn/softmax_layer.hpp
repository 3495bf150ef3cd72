#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "../losses/cross_entropy.hpp"
#include "../models/plain_path.hpp"
#include "../optim/adam.hpp"

/// The smallest thing that can be trained: one dense layer and a softmax, on fingerprints of
/// length 1 from a network that stays as it is. Handbook 7.4.
///
///   scores = softmax(b + W * x)
namespace glassnet {

/// The defaults are the handbook's.
struct SoftmaxLayerOptions {
    int steps = 200;  ///< Each looks at all the examples.
    double rate = 0.01;
    double weight_decay = 1e-4;                           ///< On W, not on b.
    std::function<void(int step)> before_step = nullptr;  ///< To show progress.
};

struct SoftmaxLayerFit {
    Dense<float> layer;
    std::vector<double> losses;  ///< The cross-entropy before each step.
};

/// b = 0, and W from the handbook's own generator, whose rounding in double is part of its rule.
inline Dense<float> untrained_softmax_layer(int features, int classes) {
    Dense<float> layer(features, classes);
    double state = 7;
    for (float& w : layer.weight.value.values) {
        const volatile double product = 1103515245 * state;  // rounded here, never fused
        state = std::fmod(product + 12345, 0x1p31);
        w = static_cast<float>(0.01 * (state / 0x1p31 - 0.5));
    }
    return layer;
}

/// How much each example counts, so that every class pulls equally hard, however rare it is.
/// With classes of one size, as in the handbook, all the weights are 1.
inline std::vector<float> balancing_weights(const std::vector<int>& labels, int classes) {
    std::vector<double> sizes(classes);
    for (const int label : labels) ++sizes.at(label);
    const double even_size = static_cast<double>(labels.size()) / classes;
    std::vector<float> weights;
    weights.reserve(labels.size());
    for (const int label : labels) weights.push_back(static_cast<float>(even_size / sizes[label]));
    return weights;
}

/// Predict, measure the loss, backpropagate, take a small step; repeat.
/// `x` is [examples, features].
template <class Path = Plain<float>>
SoftmaxLayerFit fit_softmax_layer(const Tensor<float>& x, const std::vector<int>& labels,
                                  int classes, const SoftmaxLayerOptions& options = {},
                                  const Path& path = Path()) {
    SoftmaxLayerFit fit{untrained_softmax_layer(x.channels(), classes), {}};
    auto layer = path.adopt(fit.layer);
    auto for_weights = path.adopt(
        Adam<float>({{"W", layer.weight}}, options.rate, {.weight_decay = options.weight_decay}));
    Adam<float> for_biases({{"b", layer.bias}}, options.rate);
    const CrossEntropy<float> loss;
    const std::vector<float> weights = balancing_weights(labels, classes);

    for (int step = 0; step < options.steps; ++step) {
        if (options.before_step) options.before_step(step);
        const Tensor<float> logits = layer.forward(x);
        fit.losses.push_back(loss.forward(logits, labels));

        Tensor<float> dlogits = loss.backward(logits, labels);
        for (int n = 0; n < x.rows(); ++n)
            for (int c = 0; c < classes; ++c) dlogits(n, c) *= weights[n];
        zero_gradients(layer.tensors());
        layer.backward(x, dlogits);

        for_weights.step();
        for_biases.step();
    }
    copy_values(layer.tensors(), fit.layer.tensors());
    return fit;
}

}  // namespace glassnet
