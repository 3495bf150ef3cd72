// Exercise 3, the squared error: find the planted bug.
//
// A network that is trained with this loss gets worse with every step.
#pragma once

#include <glassnet/core/tensor.hpp>

namespace glassnet::lab {

struct MeanSquare {
    /// loss = sum_i (x[i] - target[i])^2 / N, over all N values
    double forward(const Tensor<double>& x, const Tensor<double>& target) const {
        double loss = 0;
        for (int i = 0; i < x.size(); ++i) loss += (x[i] - target[i]) * (x[i] - target[i]);
        return loss / x.size();
    }

    Tensor<double> backward(const Tensor<double>& x, const Tensor<double>& target) const {
        Tensor<double> dx(x.shape);
        for (int i = 0; i < x.size(); ++i) dx[i] = 2 * (target[i] - x[i]) / x.size();
        return dx;
    }
};

}  // namespace glassnet::lab
