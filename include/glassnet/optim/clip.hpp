#pragma once

#include <cmath>

#include "../core/named_tensors.hpp"

namespace glassnet {

/// The length of the whole gradient, taken as one long vector: sqrt(sum g^2).
template <class T>
double gradient_norm(const NamedTensors<T>& tensors) {
    double squares = 0;
    for (const NamedTensor<T>& tensor : tensors) {
        if (!tensor.grad) continue;
        for (const double g : tensor.grad->values) squares += g * g;
    }
    return std::sqrt(squares);
}

/// Shortens a gradient that is longer than `limit`, keeping its direction, so that one odd batch
/// cannot throw the weights far. Returns the length that it had.
template <class T>
double clip_gradients(const NamedTensors<T>& tensors, double limit) {
    const double norm = gradient_norm(tensors);
    const auto factor = static_cast<T>(limit / (norm + 1e-6));
    for (const NamedTensor<T>& tensor : tensors) {
        if (!tensor.grad || factor >= 1) continue;
        for (T& g : tensor.grad->values) g *= factor;
    }
    return norm;
}

}  // namespace glassnet
