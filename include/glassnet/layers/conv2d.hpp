#pragma once

#include <concepts>

#include "../core/named_tensors.hpp"
#include "window.hpp"

namespace glassnet {

/// A convolution that batch norm follows needs no bias: the norm would subtract it again.
enum class Bias { with, without };

/// Convolution: each output channel is one kernel, slid over all input channels. Handbook 3.1, 5.2.
template <std::floating_point T>
struct Conv2d {
    using Number = T;

    Window window;
    Parameter<T> weight;  // [out, window height, window width, in]
    Parameter<T> bias;    // [out], or empty

    Conv2d(int in, int out, Window sliding = {}, Bias offset = Bias::with)
        : window(sliding),
          weight({out, sliding.height, sliding.width, in}),
          bias(offset == Bias::with ? Shape{out} : Shape{}) {}

    /// y[n,r,c,o] = b[o] + sum_u,v,i w[o,u,v,i] * x[n,row,col,i]
    /// where (row, col) lies under tap (u, v) of the window at output (r, c).
    Tensor<T> forward(const Tensor<T>& x) const {
        const Tensor<T>& w = weight.value;
        Tensor<T> y(output_shape(x.shape));
        const Slide down = window.down(x.shape), across = window.across(x.shape);
        for (int n = 0; n < y.shape[0]; ++n)
            for (int r = 0; r < down.out; ++r)
                for (int c = 0; c < across.out; ++c)
                    for (int o = 0; o < y.channels(); ++o) {
                        T sum = has_bias() ? bias.value(o) : 0;
                        for (int u = 0; u < window.height; ++u)
                            for (int v = 0; v < window.width; ++v) {
                                const int row = down.source(r, u), col = across.source(c, v);
                                if (!down.inside(row) || !across.inside(col)) continue;
                                for (int i = 0; i < x.channels(); ++i)
                                    sum += w(o, u, v, i) * x(n, row, col, i);
                            }
                        y(n, r, c, o) = sum;
                    }
        return y;
    }

    /// Each product w * x feeds one output. Visit the same products again, and by the chain rule
    /// give each factor the output's slope times the other factor:
    ///   dw[o,u,v,i]     += dy[n,r,c,o] * x[n,row,col,i]
    ///   dx[n,row,col,i] += dy[n,r,c,o] * w[o,u,v,i]
    ///   db[o]           += dy[n,r,c,o]
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) {
        expect_shape("Conv2d::backward", dy.shape, output_shape(x.shape));
        const Tensor<T>& w = weight.value;
        Tensor<T>& dw = weight.grad;
        Tensor<T> dx(x.shape);
        const Slide down = window.down(x.shape), across = window.across(x.shape);
        for (int n = 0; n < dy.shape[0]; ++n)
            for (int r = 0; r < down.out; ++r)
                for (int c = 0; c < across.out; ++c)
                    for (int o = 0; o < dy.channels(); ++o) {
                        const T slope = dy(n, r, c, o);
                        if (has_bias()) bias.grad(o) += slope;
                        for (int u = 0; u < window.height; ++u)
                            for (int v = 0; v < window.width; ++v) {
                                const int row = down.source(r, u), col = across.source(c, v);
                                if (!down.inside(row) || !across.inside(col)) continue;
                                for (int i = 0; i < x.channels(); ++i) {
                                    dw(o, u, v, i) += slope * x(n, row, col, i);
                                    dx(n, row, col, i) += slope * w(o, u, v, i);
                                }
                            }
                    }
        return dx;
    }

    Shape output_shape(const Shape& input) const {
        window.expect_fit("Conv2d", input);
        expect_channels("Conv2d", input, weight.value.shape[3]);
        return window.output(input, weight.value.shape[0]);
    }

    bool has_bias() const { return bias.value.size() > 0; }

    NamedTensors<T> tensors() {
        if (has_bias()) return {{"weight", weight}, {"bias", bias}};
        return {{"weight", weight}};
    }
};

}  // namespace glassnet
