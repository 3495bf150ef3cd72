#pragma once

#include <concepts>

#include "../core/tensor.hpp"

namespace glassnet {

/// The rectified linear unit turns negative values into zero. Without some such bend, any stack of
/// layers would be one weighted sum. Handbook 5.1.
template <std::floating_point T>
struct ReLU {
    using Number = T;

    /// y = max(x, 0)
    Tensor<T> forward(const Tensor<T>& x) const {
        Tensor<T> y(x.shape);
        for (int i = 0; i < x.size(); ++i) y[i] = x[i] < 0 ? 0 : x[i];
        return y;
    }

    /// The slope is 1 right of the bend and 0 left of it:
    ///   dx = dy where x > 0, and 0 elsewhere
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) const {
        expect_shape("ReLU::backward", dy.shape, x.shape);
        Tensor<T> dx(x.shape);
        for (int i = 0; i < x.size(); ++i) dx[i] = x[i] > 0 ? dy[i] : 0;
        return dx;
    }
};

}  // namespace glassnet
