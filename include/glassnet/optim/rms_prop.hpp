#pragma once

#include <cmath>
#include <concepts>

#include "optimiser.hpp"

namespace glassnet {

struct RmsPropOptions {
    double alpha = 0.99;  ///< The past's share in the running mean square.
    double epsilon = 1e-8;
    double momentum = 0;
    double weight_decay = 0;
};

/// RMSProp divides each slope by its own usual size, its root mean square, so that weights on
/// gentle slopes learn as quickly as those on steep ones.
///
///   g = dw + weight_decay * w
///   s = alpha * s + (1 - alpha) * g^2
///   v = momentum * v + g / (sqrt(s) + epsilon)
///   w = w - rate * v
template <std::floating_point T>
class RmsProp : public Optimiser<T> {
public:
    RmsPropOptions options;

    RmsProp(const NamedTensors<T>& network, double learning_rate,
            const RmsPropOptions& settings = {})
        : Optimiser<T>(network, learning_rate, {"mean_square", "velocity"}), options(settings) {}

protected:
    using typename Optimiser<T>::Memory;

    void update(Tensor<T>& w, const Tensor<T>& dw, Memory& memory) override {
        const auto step_size = static_cast<T>(this->rate);
        const auto share = static_cast<T>(1 - options.alpha);
        const auto epsilon = static_cast<T>(options.epsilon);
        const auto momentum = static_cast<T>(options.momentum);
        const auto weight_decay = static_cast<T>(options.weight_decay);
        Tensor<T>& s = memory[0];
        Tensor<T>& v = memory[1];
        for (int i = 0; i < w.size(); ++i) {
            const T g = dw[i] + weight_decay * w[i];
            s[i] += share * (g * g - s[i]);
            v[i] = momentum * v[i] + g / (std::sqrt(s[i]) + epsilon);
            w[i] -= step_size * v[i];
        }
    }
};

}  // namespace glassnet
