#pragma once

#include <concepts>

#include "../core/tensor.hpp"

namespace glassnet {

/// How far a network's numbers are from the wanted ones. Squaring makes every miss count, and a
/// large one count most. Handbook 5.1.
template <std::floating_point T>
struct SquaredError {
    /// loss = sum_i (x[i] - target[i])^2 / N, over all N values
    T forward(const Tensor<T>& x, const Tensor<T>& target) const {
        expect_shape("SquaredError", x.shape, target.shape);
        double loss = 0;
        for (int i = 0; i < x.size(); ++i) {
            const double miss = x[i] - target[i];
            loss += miss * miss;
        }
        return static_cast<T>(loss / x.size());
    }

    /// A square's slope is twice what is squared:
    ///   dx[i] = 2 * (x[i] - target[i]) / N
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& target) const {
        expect_shape("SquaredError::backward", x.shape, target.shape);
        Tensor<T> dx(x.shape);
        for (int i = 0; i < x.size(); ++i)
            dx[i] = 2 * (x[i] - target[i]) / static_cast<T>(x.size());
        return dx;
    }
};

}  // namespace glassnet
