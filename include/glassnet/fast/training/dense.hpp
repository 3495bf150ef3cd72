#pragma once

#include <algorithm>

#include "../inference/layers.hpp"
#include "convolutions.hpp"

namespace glassnet::fast {

/// db += sum_p dy
inline void add_bias_gradient(const TrainingEngine& engine, const View& dy,
                              Parameter<float>& bias) {
    const ChannelSums sums = moments_of(engine, dy);
    for (int o = 0; o < bias.grad.size(); ++o) bias.grad[o] += static_cast<float>(sums.first(o));
}

/// The dense layer in training. On a map it is a pointwise convolution. On a batch of a few
/// examples, packing the weights would cost more than using them, so they stay where they lie.
class TrainingDense : public Dense<float> {
public:
    /// If false, the backward pass returns nothing, and saves the work.
    bool input_gradient = true;

    TrainingDense(const TrainingEngine& engine, const Dense<float>& plain)
        : Dense<float>(plain), engine_(engine) {}

    Tensor<float> forward(const View& x) const {
        if (x.shape.rows() > few_examples) return PackedDense(engine_, *this).forward(x);

        // y^T = w x^T
        Tensor<float> y(output_shape(x.shape));
        const int examples = x.shape.rows(), in = x.shape.channels(), out = y.channels();
        const Map x_turned = engine_.map({in, examples}), y_turned = engine_.map({out, examples});
        constexpr int line = 16;  // of the cache
        Range{0, in}.in_pieces(line, [&](Range some) {
            for (int n = 0; n < examples; ++n) {
                const float* from = x.pixel(n);
                float* to = x_turned.data() + n;
                for (Index i = some.first; i < some.last; ++i) to[i * examples] = from[i];
            }
        });
        multiply(engine_, matrix(weight.value), matrix(x_turned.data(), in, examples),
                 y_turned.data());
        for (int o = 0; o < out; ++o) {
            const float* from = y_turned.pixel(o);
            float* to = y.data() + o;
            for (Index n = 0; n < examples; ++n) to[n * out] = from[n] + bias.value.values[o];
        }
        return y;
    }

    Tensor<float> backward(const View& x, const Tensor<float>& dy) {
        expect_shape("Dense::backward", dy.shape, output_shape(x.shape));
        Tensor<float> dx = input_gradient ? Tensor<float>(x.shape) : Tensor<float>();
        add_bias_gradient(engine_, dy, bias);
        if (x.shape.rows() > few_examples) {
            convolve_backward(engine_, weight, x, Stored(dy), dx.data());
            return dx;
        }
        const Matrix slopes = matrix(dy.data(), dy.rows(), dy.channels());
        if (engine_.weight_gradients) {
            multiply(engine_, slopes.transposed(), matrix(x.data, dy.rows(), x.shape.channels()),
                     weight.grad.data(), weight.grad.data());
        }
        if (input_gradient) multiply(engine_, slopes, matrix(weight.value), dx.data());
        return dx;
    }

private:
    static constexpr int few_examples = 256;

    TrainingEngine engine_;
};

}  // namespace glassnet::fast
