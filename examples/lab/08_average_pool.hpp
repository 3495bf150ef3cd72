// Exercise 8, global average pooling: write the missing backward pass.
//
// Many pixels go in and one number comes out, so one slope has to find its way back to them all.
#pragma once

#include <glassnet/core/tensor.hpp>

namespace glassnet::lab {

struct Average {
    /// y[n,k] = sum_r,c x[n,r,c,k] / (height * width)
    Tensor<double> forward(const Tensor<double>& x) const {
        const int height = x.shape[1], width = x.shape[2];
        Tensor<double> y(Shape{x.shape[0], x.channels()});
        for (int n = 0; n < x.shape[0]; ++n)
            for (int r = 0; r < height; ++r)
                for (int c = 0; c < width; ++c)
                    for (int k = 0; k < x.channels(); ++k)
                        y(n, k) += x(n, r, c, k) / (height * width);
        return y;
    }

    Tensor<double> backward(const Tensor<double>& x, const Tensor<double>& dy) const {
        expect_shape("Average::backward", dy.shape, {x.shape[0], x.channels()});
        Tensor<double> dx(x.shape);
        // Your code here.
        return dx;
    }
};

}  // namespace glassnet::lab
