#pragma once

#include <cmath>
#include <concepts>

#include "../core/tensor.hpp"

namespace glassnet {

/// Squashes each value to between -1 and 1: a sigmoid that is centred on zero. Handbook 5.1.
template <std::floating_point T>
struct Tanh {
    using Number = T;

    /// y = (exp(x) - exp(-x)) / (exp(x) + exp(-x))
    Tensor<T> forward(const Tensor<T>& x) const {
        Tensor<T> y(x.shape);
        for (int i = 0; i < x.size(); ++i) y[i] = std::tanh(x[i]);
        return y;
    }

    /// The numerator's slope is the denominator and the other way round, so by the quotient rule
    ///   dx = dy * (1 - y^2)
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) const {
        expect_shape("Tanh::backward", dy.shape, x.shape);
        const Tensor<T> y = forward(x);
        Tensor<T> dx(x.shape);
        for (int i = 0; i < x.size(); ++i) dx[i] = dy[i] * (1 - y[i] * y[i]);
        return dx;
    }
};

}  // namespace glassnet
