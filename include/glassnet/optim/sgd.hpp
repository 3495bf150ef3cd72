#pragma once

#include <concepts>

#include "optimiser.hpp"

namespace glassnet {

struct SgdOptions {
    double momentum = 0;      ///< The share of the last step that carries over; 0.9 is usual.
    double weight_decay = 0;  ///< How hard every weight is pulled towards zero.
};

/// Stochastic gradient descent: a small step against the slope. With momentum, it rolls like a
/// ball: slopes that agree from batch to batch add up, and those that do not cancel. Handbook 5.1.
///
///   g = dw + weight_decay * w
///   v = momentum * v + g
///   w = w - rate * v
template <std::floating_point T>
class Sgd : public Optimiser<T> {
public:
    SgdOptions options;

    Sgd(const NamedTensors<T>& network, double learning_rate, const SgdOptions& settings = {})
        : Optimiser<T>(network, learning_rate, {"velocity"}), options(settings) {}

protected:
    using typename Optimiser<T>::Memory;

    void update(Tensor<T>& w, const Tensor<T>& dw, Memory& memory) override {
        const auto step_size = static_cast<T>(this->rate);
        const auto momentum = static_cast<T>(options.momentum);
        const auto weight_decay = static_cast<T>(options.weight_decay);
        Tensor<T>& v = memory[0];
        for (int i = 0; i < w.size(); ++i) {
            const T g = dw[i] + weight_decay * w[i];
            v[i] = momentum * v[i] + g;
            w[i] -= step_size * v[i];
        }
    }
};

}  // namespace glassnet
