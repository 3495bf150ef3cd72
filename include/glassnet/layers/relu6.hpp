#pragma once

#include <concepts>

#include "../core/tensor.hpp"

namespace glassnet {

/// ReLU6 keeps values between 0 and 6. Its two bends are what make MobileNetV2 more than one big
/// weighted sum. Handbook 5.3.
template <std::floating_point T>
struct ReLU6 {
    using Number = T;

    /// y = min(max(x, 0), 6)
    Tensor<T> forward(const Tensor<T>& x) const {
        Tensor<T> y = x;
        for (int i = 0; i < x.size(); ++i) {
            if (x[i] < 0) y[i] = 0;
            if (x[i] > 6) y[i] = 6;
        }
        return y;
    }

    /// The slope is 1 between the bends and 0 outside them:
    ///   dx = dy where 0 < x < 6, and 0 elsewhere
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) const {
        expect_shape("ReLU6::backward", dy.shape, x.shape);
        Tensor<T> dx(x.shape);
        for (int i = 0; i < x.size(); ++i) dx[i] = 0 < x[i] && x[i] < 6 ? dy[i] : 0;
        return dx;
    }
};

}  // namespace glassnet
