#pragma once

#include <concepts>

#include "tensor.hpp"

namespace glassnet {

/// Numbers that training changes, beside the slope of the loss along each of them.
/// A backward pass adds to `grad`, so it is set to zero before each step.
template <std::floating_point T>
struct Parameter {
    Tensor<T> value;
    Tensor<T> grad;

    Parameter() = default;
    explicit Parameter(const Shape& shape) : value(shape), grad(shape) {}
};

}  // namespace glassnet
