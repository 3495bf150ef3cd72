// Exercise 5, gradient descent: find the planted bug.
//
// The first step is right. After it the loss swings up and down, and never settles.
#pragma once

#include <glassnet/layers/dense.hpp>
#include <glassnet/losses/squared_error.hpp>

namespace glassnet::lab {

/// One step of learning: w = w - rate * dw, for the weights and for the biases.
inline void descend(Dense<double>& layer, const Tensor<double>& x, const Tensor<double>& target,
                    double rate) {
    const Tensor<double> y = layer.forward(x);
    layer.backward(x, SquaredError<double>().backward(y, target));
    for (Parameter<double>* w : {&layer.weight, &layer.bias}) {
        for (int i = 0; i < w->value.size(); ++i) w->value[i] -= rate * w->grad[i];
    }
}

}  // namespace glassnet::lab
