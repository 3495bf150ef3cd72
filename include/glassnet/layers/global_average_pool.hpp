#pragma once

#include <concepts>

#include "../core/tensor.hpp"

namespace glassnet {

/// Averages each channel over the whole picture: how much of a feature there is, not where.
/// [batch, height, width, channels] becomes [batch, channels]. Handbook 5.3.
template <std::floating_point T>
struct GlobalAveragePool {
    using Number = T;

    /// y[n,k] = sum_r,c x[n,r,c,k] / (height * width)
    Tensor<T> forward(const Tensor<T>& x) const {
        Tensor<T> y(output_shape(x.shape));
        const auto area = static_cast<T>(x.shape[1] * x.shape[2]);
        for (int n = 0; n < x.shape[0]; ++n)
            for (int k = 0; k < x.channels(); ++k) {
                T sum = 0;
                for (int r = 0; r < x.shape[1]; ++r)
                    for (int c = 0; c < x.shape[2]; ++c) sum += x(n, r, c, k);
                y(n, k) = sum / area;
            }
        return y;
    }

    /// Every pixel has the same share in the average:
    ///   dx[n,r,c,k] = dy[n,k] / (height * width)
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) const {
        expect_shape("GlobalAveragePool::backward", dy.shape, output_shape(x.shape));
        Tensor<T> dx(x.shape);
        const auto area = static_cast<T>(x.shape[1] * x.shape[2]);
        for (int n = 0; n < x.shape[0]; ++n)
            for (int r = 0; r < x.shape[1]; ++r)
                for (int c = 0; c < x.shape[2]; ++c)
                    for (int k = 0; k < x.channels(); ++k) dx(n, r, c, k) = dy(n, k) / area;
        return dx;
    }

    static Shape output_shape(const Shape& input) {
        expect_pictures("GlobalAveragePool", input);
        return {input[0], input[3]};
    }
};

}  // namespace glassnet
