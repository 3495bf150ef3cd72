#pragma once

#include <concepts>

#include "tensor.hpp"

namespace glassnet {

/// While one of these lives, the parameters that this thread makes get no room for a gradient.
/// That halves the memory of a network that is loaded only to be used.
class WithoutGradients {
public:
    WithoutGradients() { ++depth; }
    ~WithoutGradients() { --depth; }
    WithoutGradients(const WithoutGradients&) = delete;
    WithoutGradients& operator=(const WithoutGradients&) = delete;

    static bool is_active() { return depth > 0; }

private:
    static inline thread_local int depth = 0;
};

/// Numbers that training changes, beside the slope of the loss along each of them.
/// A backward pass adds to `grad`, so it is set to zero before each step.
template <std::floating_point T>
struct Parameter {
    Tensor<T> value;
    Tensor<T> grad;

    Parameter() = default;
    explicit Parameter(const Shape& shape)
        : value(shape), grad(WithoutGradients::is_active() ? Shape() : shape) {}
};

}  // namespace glassnet
