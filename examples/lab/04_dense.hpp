// Exercise 4, a layer of neurons: find the planted bug.
//
// With one neuron this layer is right. With more, the layers before it hardly learn.
#pragma once

#include <glassnet/core/named_tensors.hpp>

namespace glassnet::lab {

struct Neurons {
    Parameter<double> weight;  // [out, in]

    Neurons(int in, int out) : weight({out, in}) {}

    /// y[n,o] = sum_i w[o,i] * x[n,i]
    Tensor<double> forward(const Tensor<double>& x) const {
        Tensor<double> y(Shape{x.rows(), weight.value.rows()});
        for (int n = 0; n < y.rows(); ++n)
            for (int o = 0; o < y.channels(); ++o)
                for (int i = 0; i < x.channels(); ++i) y(n, o) += weight.value(o, i) * x(n, i);
        return y;
    }

    Tensor<double> backward(const Tensor<double>& x, const Tensor<double>& dy) {
        Tensor<double> dx(x.shape);
        for (int n = 0; n < dy.rows(); ++n)
            for (int o = 0; o < dy.channels(); ++o)
                for (int i = 0; i < x.channels(); ++i) {
                    weight.grad(o, i) += dy(n, o) * x(n, i);
                    dx(n, i) = dy(n, o) * weight.value(o, i);
                }
        return dx;
    }

    NamedTensors<double> tensors() { return {{"weight", weight}}; }
};

}  // namespace glassnet::lab
