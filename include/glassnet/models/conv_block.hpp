#pragma once

#include <utility>

#include "../layers/batch_norm.hpp"
#include "../layers/relu6.hpp"

namespace glassnet {

enum class Activation { relu6, linear };

/// Convolution, batch norm, ReLU6: the unit from which both networks are built.
/// `Conv` is a `Conv2d`, a `Depthwise` or a `Pointwise`.
template <class Conv>
struct ConvBlock {
    using Number = typename Conv::Number;
    using T = Number;

    Conv conv;
    BatchNorm<T> norm;
    Activation activation;

    /// The input of each of the three steps.
    struct Saved {
        Tensor<T> x;
        typename BatchNorm<T>::Saved norm;
        Tensor<T> normalised;
    };

    ConvBlock(Conv convolution, double epsilon, Activation last = Activation::relu6)
        : conv(std::move(convolution)),
          norm(conv.weight.value.shape[0], epsilon),
          activation(last) {}

    Tensor<T> forward(const Tensor<T>& x) const { return activate(norm.forward(conv.forward(x))); }

    Tensor<T> forward(const Tensor<T>& x, Saved& saved) {
        saved.x = x;
        saved.normalised = norm.forward(conv.forward(x), saved.norm);
        return activate(saved.normalised);
    }

    /// The chain rule: the same three steps, last to first.
    Tensor<T> backward(const Saved& saved, const Tensor<T>& dy) {
        const Tensor<T> dnormalised =
            activation == Activation::relu6 ? ReLU6<T>().backward(saved.normalised, dy) : dy;
        const Tensor<T> dconvolved = norm.backward(saved.norm, dnormalised);
        return conv.backward(saved.x, dconvolved);
    }

    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        append(all, "conv", conv.tensors());
        append(all, "norm", norm.tensors());
        return all;
    }

private:
    Tensor<T> activate(const Tensor<T>& x) const {
        return activation == Activation::relu6 ? ReLU6<T>().forward(x) : x;
    }
};

}  // namespace glassnet
