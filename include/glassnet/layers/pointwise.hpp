#pragma once

#include <concepts>

#include "../core/named_tensors.hpp"

namespace glassnet {

/// Pointwise (1x1) convolution: mixes channels and leaves space alone. Handbook 5.3.
template <std::floating_point T>
struct Pointwise {
    using Number = T;

    Parameter<T> weight;  // [out, in]

    Pointwise(int in, int out) : weight({out, in}) {}

    /// y[p,o] = sum_i w[o,i] * x[p,i], for every pixel p
    Tensor<T> forward(const Tensor<T>& x) const {
        const Tensor<T>& w = weight.value;
        Tensor<T> y(output_shape(x.shape));
        const int pixels = x.rows(), in = x.channels(), out = y.channels();
        for (int p = 0; p < pixels; ++p)
            for (int o = 0; o < out; ++o) {
                T sum = 0;
                for (int i = 0; i < in; ++i) sum += w(o, i) * x(p, i);
                y(p, o) = sum;
            }
        return y;
    }

    /// Each product w[o,i] * x[p,i] feeds one output, so by the chain rule
    ///   dw[o,i] += sum_p dy[p,o] * x[p,i]
    ///   dx[p,i]  = sum_o dy[p,o] * w[o,i]
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) {
        expect_shape("Pointwise::backward", dy.shape, output_shape(x.shape));
        const Tensor<T>& w = weight.value;
        Tensor<T>& dw = weight.grad;
        Tensor<T> dx(x.shape);
        const int pixels = x.rows(), in = x.channels(), out = dy.channels();
        for (int p = 0; p < pixels; ++p)
            for (int o = 0; o < out; ++o)
                for (int i = 0; i < in; ++i) {
                    dw(o, i) += dy(p, o) * x(p, i);
                    dx(p, i) += dy(p, o) * w(o, i);
                }
        return dx;
    }

    Shape output_shape(const Shape& input) const {
        expect_channels("Pointwise", input, weight.value.shape[1]);
        return input.with_channels(weight.value.shape[0]);
    }

    NamedTensors<T> tensors() { return {{"weight", weight}}; }
};

}  // namespace glassnet
