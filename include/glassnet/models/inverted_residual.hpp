#pragma once

#include <concepts>
#include <optional>
#include <vector>

#include "../layers/depthwise.hpp"
#include "../layers/pointwise.hpp"
#include "conv_block.hpp"

namespace glassnet {

struct BlockConfig {
    int in;
    int out;
    int expansion = 6;
    int stride = 1;
    Padding padding = Padding::symmetric;
    double epsilon = 1e-5;
};

/// MobileNetV2's block: thin, wide, thin. Handbook 5.3.
///
///   y = project(depthwise(expand(x))) + x
///
/// The projection has no ReLU6, which would destroy too much of so few channels. The input is
/// added only where it has the output's shape.
///
/// SSDLite reads one block's wide tensor too. It gets it through `tap`, and hands the slope of
/// its loss along that tensor back through `dtap`.
template <std::floating_point T>
struct InvertedResidual {
    using Number = T;

    std::optional<ConvBlock<Pointwise<T>>> expand;  // absent when the expansion is 1
    ConvBlock<Depthwise<T>> depthwise;
    ConvBlock<Pointwise<T>> project;
    bool adds_input;

    struct Saved {
        typename ConvBlock<Pointwise<T>>::Saved expand;
        typename ConvBlock<Depthwise<T>>::Saved depthwise;
        typename ConvBlock<Pointwise<T>>::Saved project;
    };

    explicit InvertedResidual(const BlockConfig& c)
        : depthwise(Depthwise<T>(c.in * c.expansion, {3, 3, c.stride, c.padding}), c.epsilon),
          project(Pointwise<T>(c.in * c.expansion, c.out), c.epsilon, Activation::linear),
          adds_input(c.stride == 1 && c.in == c.out) {
        if (c.expansion != 1) expand.emplace(Pointwise<T>(c.in, c.in * c.expansion), c.epsilon);
    }

    Tensor<T> forward(const Tensor<T>& x, Tensor<T>* tap = nullptr) const {
        const Tensor<T> wide = expand ? expand->forward(x) : x;
        if (tap) *tap = wide;
        const Tensor<T> filtered = depthwise.forward(wide);
        Tensor<T> y = project.forward(filtered);
        if (adds_input) y += x;
        return y;
    }

    Tensor<T> forward(const Tensor<T>& x, Saved& saved, Tensor<T>* tap = nullptr) {
        const Tensor<T> wide = expand ? expand->forward(x, saved.expand) : x;
        if (tap) *tap = wide;
        const Tensor<T> filtered = depthwise.forward(wide, saved.depthwise);
        Tensor<T> y = project.forward(filtered, saved.project);
        if (adds_input) y += x;
        return y;
    }

    /// A value that is used twice gets the sum of both slopes. So the shortcut hands dy to dx
    /// untouched, which is why gradients survive the way down through many blocks.
    Tensor<T> backward(const Saved& saved, const Tensor<T>& dy, const Tensor<T>* dtap = nullptr) {
        const Tensor<T> dfiltered = project.backward(saved.project, dy);
        Tensor<T> dwide = depthwise.backward(saved.depthwise, dfiltered);
        if (dtap) dwide += *dtap;
        Tensor<T> dx = expand ? expand->backward(saved.expand, dwide) : dwide;
        if (adds_input) dx += dy;
        return dx;
    }

    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        if (expand) append(all, "expand", expand->tensors());
        append(all, "depthwise", depthwise.tensors());
        append(all, "project", project.tensors());
        return all;
    }

    std::vector<BatchNorm<T>*> norms() {
        if (expand) return {&expand->norm, &depthwise.norm, &project.norm};
        return {&depthwise.norm, &project.norm};
    }
};

}  // namespace glassnet
