#pragma once

#include <cmath>
#include <concepts>

#include "../core/tensor.hpp"

namespace glassnet {

/// Turns each row of scores (logits) into positive numbers that sum to 1. Handbook 5.5.
template <std::floating_point T>
struct Softmax {
    using Number = T;

    /// y[n,k] = exp(x[n,k]) / sum_j exp(x[n,j])
    /// Subtracting the row's largest x changes nothing in the result, and keeps exp finite.
    Tensor<T> forward(const Tensor<T>& x) const {
        Tensor<T> y(x.shape);
        for (int n = 0; n < x.rows() && x.size() > 0; ++n) {
            T largest = x(n, 0), sum = 0;
            for (int k = 0; k < x.channels(); ++k) largest = std::fmax(largest, x(n, k));
            for (int k = 0; k < x.channels(); ++k) {
                y(n, k) = std::exp(x(n, k) - largest);
                sum += y(n, k);
            }
            for (int k = 0; k < x.channels(); ++k) y(n, k) /= sum;
        }
        return y;
    }

    /// Raising x[k] raises y[k] at slope y[k] through the numerator, and lowers every y[j] at slope
    /// y[j] * y[k] through the denominator:
    ///   dx[n,k] = y[n,k] * (dy[n,k] - sum_j dy[n,j] * y[n,j])
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) const {
        expect_shape("Softmax::backward", dy.shape, x.shape);
        const Tensor<T> y = forward(x);
        Tensor<T> dx(x.shape);
        for (int n = 0; n < x.rows(); ++n) {
            T average = 0;
            for (int j = 0; j < x.channels(); ++j) average += dy(n, j) * y(n, j);
            for (int k = 0; k < x.channels(); ++k) dx(n, k) = y(n, k) * (dy(n, k) - average);
        }
        return dx;
    }
};

}  // namespace glassnet
