// Exercise 2, the sigmoid: write the missing backward pass.
//
// Nudge x, and y moves y * (1 - y) times as much. How much does the loss move?
#pragma once

#include <cmath>

#include <glassnet/core/tensor.hpp>

namespace glassnet::lab {

struct Squash {
    /// y = 1 / (1 + exp(-x))
    Tensor<double> forward(const Tensor<double>& x) const {
        Tensor<double> y(x.shape);
        for (int i = 0; i < x.size(); ++i) y[i] = 1 / (1 + std::exp(-x[i]));
        return y;
    }

    Tensor<double> backward(const Tensor<double>& x, const Tensor<double>& dy) const {
        const Tensor<double> y = forward(x);
        expect_shape("Squash::backward", dy.shape, y.shape);
        Tensor<double> dx(x.shape);
        // Your code here.
        return dx;
    }
};

}  // namespace glassnet::lab
