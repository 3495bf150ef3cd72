#pragma once

#include <concepts>

#include "../core/tensor.hpp"

namespace glassnet {

/// Lays each example out as one row, for a `Dense` layer to read:
/// [batch, height, width, channels] becomes [batch, height * width * channels].
template <std::floating_point T>
struct Flatten {
    using Number = T;

    /// The numbers and their order stay; only the shape changes.
    Tensor<T> forward(const Tensor<T>& x) const { return {output_shape(x.shape), x.values}; }

    /// So dx is dy, in the shape of x.
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) const {
        expect_shape("Flatten::backward", dy.shape, output_shape(x.shape));
        return {x.shape, dy.values};
    }

    static Shape output_shape(const Shape& input) {
        if (input.count() == 0) throw Error("Flatten: expected a batch, got " + to_string(input));
        return {input[0], input.count() / input[0]};
    }
};

}  // namespace glassnet
