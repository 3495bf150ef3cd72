#pragma once

#include <cmath>

#include <glassnet/core/named_tensors.hpp>
#include <glassnet/core/random.hpp>

namespace glassnet::test {

template <class T = float>
Tensor<T> random_tensor(const Shape& shape, Random& random, double deviation = 1) {
    Tensor<T> tensor(shape);
    for (T& value : tensor.values) value = static_cast<T>(deviation * random.normal());
    return tensor;
}

/// Gives every tensor values of a size that keeps a deep network's signal alive.
template <class T>
void randomise(const NamedTensors<T>& tensors, Random& random) {
    for (const NamedTensor<T>& tensor : tensors) {
        const Shape shape = tensor.value->shape;
        const int fan_in = shape[0] == 0 ? 1 : shape.count() / shape[0];
        const double deviation = shape.rank > 1 ? std::sqrt(1.5 / fan_in) : 0.3;
        const bool positive = tensor.name.ends_with("gamma") || tensor.name.ends_with("variance");
        for (T& value : tensor.value->values) {
            value =
                static_cast<T>(positive ? random.uniform(0.5, 1.5) : deviation * random.normal());
        }
    }
}

/// |found - expected| / |expected|, over all the values. Different shapes throw.
template <class T, class U>
double relative_error(const Tensor<T>& found, const Tensor<U>& expected) {
    expect_shape("relative_error", found.shape, expected.shape);
    double error = 0, norm = 0;
    for (int i = 0; i < expected.size(); ++i) {
        const double value = expected[i], difference = found[i] - value;
        error += difference * difference;
        norm += value * value;
    }
    return error == 0 ? 0 : std::sqrt(error / norm);
}

}  // namespace glassnet::test
