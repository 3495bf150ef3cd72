#pragma once

#include <concepts>

#include "../core/named_tensors.hpp"

namespace glassnet {

/// A layer of neurons: each one weighs all the inputs and adds its bias. Handbook 5.1.
/// It acts on the last axis, so on pictures it is a pointwise convolution with a bias.
template <std::floating_point T>
struct Dense {
    using Number = T;

    Parameter<T> weight;  // [out, in]
    Parameter<T> bias;    // [out]

    Dense(int in, int out) : weight({out, in}), bias({out}) {}

    /// y[n,o] = b[o] + sum_i w[o,i] * x[n,i], for every example n
    Tensor<T> forward(const Tensor<T>& x) const {
        const Tensor<T>& w = weight.value;
        Tensor<T> y(output_shape(x.shape));
        for (int n = 0; n < x.rows(); ++n)
            for (int o = 0; o < y.channels(); ++o) {
                T sum = bias.value(o);
                for (int i = 0; i < x.channels(); ++i) sum += w(o, i) * x(n, i);
                y(n, o) = sum;
            }
        return y;
    }

    /// Nudging b[o] moves y[n,o] by as much; nudging w[o,i] moves it x[n,i] times as much; nudging
    /// x[n,i] moves every y[n,o], w[o,i] times as much. So by the chain rule
    ///   db[o]   += sum_n dy[n,o]
    ///   dw[o,i] += sum_n dy[n,o] * x[n,i]
    ///   dx[n,i]  = sum_o dy[n,o] * w[o,i]
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) {
        expect_shape("Dense::backward", dy.shape, output_shape(x.shape));
        const Tensor<T>& w = weight.value;
        Tensor<T>& dw = weight.grad;
        Tensor<T>& db = bias.grad;
        Tensor<T> dx(x.shape);
        for (int n = 0; n < x.rows(); ++n)
            for (int o = 0; o < dy.channels(); ++o) {
                db(o) += dy(n, o);
                for (int i = 0; i < x.channels(); ++i) {
                    dw(o, i) += dy(n, o) * x(n, i);
                    dx(n, i) += dy(n, o) * w(o, i);
                }
            }
        return dx;
    }

    Shape output_shape(const Shape& input) const {
        expect_channels("Dense", input, weight.value.shape[1]);
        return input.with_channels(weight.value.shape[0]);
    }

    NamedTensors<T> tensors() { return {{"weight", weight}, {"bias", bias}}; }
};

}  // namespace glassnet
