// Exercise 9, MobileNetV2's block: write the missing backward pass.
//
// Each of the three parts has a backward pass of its own, which takes what its forward pass saved
// and the slope along its output, and returns the slope along its input:
//
//   const Tensor<double> dbefore = part.backward(saved.part, dafter);
#pragma once

#include <glassnet/layers/depthwise.hpp>
#include <glassnet/layers/pointwise.hpp>
#include <glassnet/models/conv_block.hpp>

namespace glassnet::lab {

struct Block {
    ConvBlock<Pointwise<double>> expand;
    ConvBlock<Depthwise<double>> depthwise;
    ConvBlock<Pointwise<double>> project;

    struct Saved {
        ConvBlock<Pointwise<double>>::Saved expand;
        ConvBlock<Depthwise<double>>::Saved depthwise;
        ConvBlock<Pointwise<double>>::Saved project;
    };

    Block(int thin, int wide)
        : expand(Pointwise<double>(thin, wide), 1e-5),
          depthwise(Depthwise<double>(wide), 1e-5),
          project(Pointwise<double>(wide, thin), 1e-5, Activation::linear) {}

    /// In use: y = project(depthwise(expand(x))) + x
    Tensor<double> forward(const Tensor<double>& x) const {
        Tensor<double> y = project.forward(depthwise.forward(expand.forward(x)));
        y += x;
        return y;
    }

    /// In training: the same, but each part saves what its backward pass will need.
    Tensor<double> forward(const Tensor<double>& x, Saved& saved) {
        const Tensor<double> wide = expand.forward(x, saved.expand);
        const Tensor<double> filtered = depthwise.forward(wide, saved.depthwise);
        Tensor<double> y = project.forward(filtered, saved.project);
        y += x;
        return y;
    }

    Tensor<double> backward(const Saved& saved, const Tensor<double>& dy) {
        expect_shape("Block::backward", dy.shape, saved.expand.x.shape);
        Tensor<double> dx(dy.shape);
        // Your code here.
        return dx;
    }

    NamedTensors<double> tensors() {
        NamedTensors<double> all;
        append(all, "expand", expand.tensors());
        append(all, "depthwise", depthwise.tensors());
        append(all, "project", project.tensors());
        return all;
    }
};

}  // namespace glassnet::lab
