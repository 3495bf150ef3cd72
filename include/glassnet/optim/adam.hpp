#pragma once

#include <cmath>
#include <concepts>

#include "optimiser.hpp"

namespace glassnet {

struct AdamOptions {
    double beta1 = 0.9;    ///< The past's share in the running mean of the gradient,
    double beta2 = 0.999;  ///< and in that of its square.
    double epsilon = 1e-8;
    double weight_decay = 0;     ///< Joins the gradient, as in the original Adam.
    double decoupled_decay = 0;  ///< Shrinks the weights directly: this makes it AdamW.
};

/// Adam joins momentum and RMSProp: it steps along the gradient's running mean m, divided by its
/// root mean square. Both start at zero, so at step t they are too small by 1 - beta^t, which is
/// divided out. Handbook 7.4.
///
///   g = dw + weight_decay * w
///   m = beta1 * m + (1 - beta1) * g
///   s = beta2 * s + (1 - beta2) * g^2
///   w = w * (1 - rate * decoupled_decay)
///       - rate * (m / (1 - beta1^t)) / (sqrt(s / (1 - beta2^t)) + epsilon)
template <std::floating_point T>
class Adam : public Optimiser<T> {
public:
    AdamOptions options;

    Adam(const NamedTensors<T>& network, double learning_rate, const AdamOptions& settings = {})
        : Optimiser<T>(network, learning_rate, {"mean", "mean_square"}), options(settings) {}

    /// The parts of the formula that are the same for every weight.
    struct Constants {
        T weight_decay, share1, share2, shrink, step_size, correction2, epsilon;
    };

protected:
    using typename Optimiser<T>::Memory;

    void update(Tensor<T>& w, const Tensor<T>& dw, Memory& memory) override {
        const Constants c = constants();
        Tensor<T>& m = memory[0];
        Tensor<T>& s = memory[1];
        for (int i = 0; i < w.size(); ++i) {
            const T g = dw[i] + c.weight_decay * w[i];
            m[i] += c.share1 * (g - m[i]);
            s[i] += c.share2 * (g * g - s[i]);
            const T usual_size = std::sqrt(s[i] * c.correction2) + c.epsilon;
            w[i] = w[i] * c.shrink - c.step_size * m[i] / usual_size;
        }
    }

    Constants constants() const {
        const auto t = static_cast<double>(this->steps());
        return {.weight_decay = static_cast<T>(options.weight_decay),
                .share1 = static_cast<T>(1 - options.beta1),
                .share2 = static_cast<T>(1 - options.beta2),
                .shrink = static_cast<T>(1 - this->rate * options.decoupled_decay),
                .step_size = static_cast<T>(this->rate / (1 - std::pow(options.beta1, t))),
                .correction2 = static_cast<T>(1 / (1 - std::pow(options.beta2, t))),
                .epsilon = static_cast<T>(options.epsilon)};
    }
};

}  // namespace glassnet
