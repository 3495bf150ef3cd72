// Exercise 1, one neuron: write the missing backward pass.
//
// A name that starts with d is a slope: dy[n] says how much the loss moves when y[n] is nudged.
// Turn dy into the slopes along the weights, the bias and the inputs. Add to dw and db, since one
// weight serves every example.
#pragma once

#include <glassnet/core/named_tensors.hpp>

namespace glassnet::lab {

struct Neuron {
    Parameter<double> weight;  // [inputs]
    Parameter<double> bias;    // [1]

    explicit Neuron(int inputs) : weight({inputs}), bias({1}) {}

    /// y[n] = b + sum_i w[i] * x[n,i], for every example n
    Tensor<double> forward(const Tensor<double>& x) const {
        Tensor<double> y(Shape{x.rows(), 1});
        for (int n = 0; n < x.rows(); ++n) {
            y[n] = bias.value[0];
            for (int i = 0; i < x.channels(); ++i) y[n] += weight.value[i] * x(n, i);
        }
        return y;
    }

    /// dw is `weight.grad`, and db is `bias.grad`.
    Tensor<double> backward(const Tensor<double>& x, const Tensor<double>& dy) {
        expect_shape("Neuron::backward", dy.shape, {x.rows(), 1});
        Tensor<double> dx(x.shape);
        // Your code here.
        return dx;
    }

    NamedTensors<double> tensors() { return {{"weight", weight}, {"bias", bias}}; }
};

}  // namespace glassnet::lab
