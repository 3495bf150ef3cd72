#pragma once

#include <cmath>
#include <concepts>

#include "../core/tensor.hpp"

namespace glassnet {

/// 1 / (1 + exp(-x)), in the one of its two forms in which exp cannot overflow.
template <std::floating_point T>
T sigmoid(T x) {
    return x >= 0 ? 1 / (1 + std::exp(-x)) : std::exp(x) / (1 + std::exp(x));
}

/// Squashes each value to between 0 and 1: a soft "no" or "yes". Handbook 5.1.
template <std::floating_point T>
struct Sigmoid {
    using Number = T;

    /// y = 1 / (1 + exp(-x))
    Tensor<T> forward(const Tensor<T>& x) const {
        Tensor<T> y(x.shape);
        for (int i = 0; i < x.size(); ++i) y[i] = sigmoid(x[i]);
        return y;
    }

    /// The slope is exp(-x) / (1 + exp(-x))^2, which is y * (1 - y). It is at most 1/4, so a
    /// gradient fades on its way through many sigmoids.
    ///   dx = dy * y * (1 - y)
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) const {
        expect_shape("Sigmoid::backward", dy.shape, x.shape);
        const Tensor<T> y = forward(x);
        Tensor<T> dx(x.shape);
        for (int i = 0; i < x.size(); ++i) dx[i] = dy[i] * y[i] * (1 - y[i]);
        return dx;
    }
};

}  // namespace glassnet
