#pragma once

#include <concepts>

#include "../core/named_tensors.hpp"
#include "window.hpp"

namespace glassnet {

/// Depthwise convolution: filters each channel with its own kernel and mixes none. Handbook 5.3.
template <std::floating_point T>
struct Depthwise {
    using Number = T;

    Window window;
    Parameter<T> weight;  // [channels, window height, window width]

    explicit Depthwise(int channels, Window sliding = {})
        : window(sliding), weight({channels, sliding.height, sliding.width}) {}

    /// y[n,r,c,k] = sum_u,v w[k,u,v] * x[n,row,col,k]
    /// where (row, col) lies under tap (u, v) of the window at output (r, c).
    Tensor<T> forward(const Tensor<T>& x) const {
        const Tensor<T>& w = weight.value;
        Tensor<T> y(output_shape(x.shape));
        const Slide down = window.down(x.shape), across = window.across(x.shape);
        for (int n = 0; n < y.shape[0]; ++n)
            for (int r = 0; r < down.out; ++r)
                for (int c = 0; c < across.out; ++c)
                    for (int u = 0; u < window.height; ++u)
                        for (int v = 0; v < window.width; ++v) {
                            const int row = down.source(r, u), col = across.source(c, v);
                            if (!down.inside(row) || !across.inside(col)) continue;
                            for (int k = 0; k < x.channels(); ++k)
                                y(n, r, c, k) += w(k, u, v) * x(n, row, col, k);
                        }
        return y;
    }

    /// Each product w * x feeds one output, so by the chain rule, over the same products:
    ///   dw[k,u,v]       += dy[n,r,c,k] * x[n,row,col,k]
    ///   dx[n,row,col,k] += dy[n,r,c,k] * w[k,u,v]
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) {
        expect_shape("Depthwise::backward", dy.shape, output_shape(x.shape));
        const Tensor<T>& w = weight.value;
        Tensor<T>& dw = weight.grad;
        Tensor<T> dx(x.shape);
        const Slide down = window.down(x.shape), across = window.across(x.shape);
        for (int n = 0; n < dy.shape[0]; ++n)
            for (int r = 0; r < down.out; ++r)
                for (int c = 0; c < across.out; ++c)
                    for (int u = 0; u < window.height; ++u)
                        for (int v = 0; v < window.width; ++v) {
                            const int row = down.source(r, u), col = across.source(c, v);
                            if (!down.inside(row) || !across.inside(col)) continue;
                            for (int k = 0; k < x.channels(); ++k) {
                                dw(k, u, v) += dy(n, r, c, k) * x(n, row, col, k);
                                dx(n, row, col, k) += dy(n, r, c, k) * w(k, u, v);
                            }
                        }
        return dx;
    }

    Shape output_shape(const Shape& input) const {
        window.expect_fit("Depthwise", input);
        expect_channels("Depthwise", input, weight.value.shape[0]);
        return window.output(input, input.channels());
    }

    NamedTensors<T> tensors() { return {{"weight", weight}}; }
};

}  // namespace glassnet
