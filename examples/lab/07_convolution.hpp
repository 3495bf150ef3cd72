// Exercise 7, a depthwise convolution: find the planted bug.
//
// It is right at stride 1, which is all that its writer tried.
#pragma once

#include <glassnet/core/named_tensors.hpp>

namespace glassnet::lab {

/// Slides a 3 x 3 kernel over each channel of one picture, without padding.
struct Kernels {
    Parameter<double> weight;  // [channels, 3, 3]
    int stride;

    Kernels(int channels, int step) : weight({channels, 3, 3}), stride(step) {}

    /// y[r,c,k] = sum_u,v w[k,u,v] * x[row,col,k], where (row, col) lies under tap (u, v)
    Tensor<double> forward(const Tensor<double>& x) const {
        const int height = (x.shape[1] - 3) / stride + 1, width = (x.shape[2] - 3) / stride + 1;
        Tensor<double> y(Shape{1, height, width, x.channels()});
        for (int r = 0; r < height; ++r)
            for (int c = 0; c < width; ++c)
                for (int u = 0; u < 3; ++u)
                    for (int v = 0; v < 3; ++v) {
                        const int row = r * stride + u, col = c * stride + v;
                        for (int k = 0; k < x.channels(); ++k)
                            y(0, r, c, k) += weight.value(k, u, v) * x(0, row, col, k);
                    }
        return y;
    }

    Tensor<double> backward(const Tensor<double>& x, const Tensor<double>& dy) {
        Tensor<double> dx(x.shape);
        for (int r = 0; r < dy.shape[1]; ++r)
            for (int c = 0; c < dy.shape[2]; ++c)
                for (int u = 0; u < 3; ++u)
                    for (int v = 0; v < 3; ++v) {
                        const int row = r * stride + u, col = c + v;
                        for (int k = 0; k < x.channels(); ++k) {
                            weight.grad(k, u, v) += dy(0, r, c, k) * x(0, row, col, k);
                            dx(0, row, col, k) += dy(0, r, c, k) * weight.value(k, u, v);
                        }
                    }
        return dx;
    }

    NamedTensors<double> tensors() { return {{"weight", weight}}; }
};

}  // namespace glassnet::lab
