#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "parameter.hpp"

namespace glassnet {

/// Points at one of a network's tensors. A layer lists its own in `tensors()`; that list is all
/// that optimisers, model files and the gradient check know about it.
template <std::floating_point T>
struct NamedTensor {
    std::string name;  // such as "backbone.blocks.3.expand.conv.weight"
    Tensor<T>* value;
    Tensor<T>* grad = nullptr;  // none for what is measured, not learned: running statistics

    NamedTensor(std::string label, Parameter<T>& parameter)
        : name(std::move(label)), value(&parameter.value), grad(&parameter.grad) {}
    NamedTensor(std::string label, Tensor<T>& statistic)
        : name(std::move(label)), value(&statistic) {}
};

template <std::floating_point T>
using NamedTensors = std::vector<NamedTensor<T>>;

/// Adds the tensors of a part to the list of the whole, each as "part.name".
template <class T>
void append(NamedTensors<T>& whole, const std::string& part, NamedTensors<T> tensors) {
    for (NamedTensor<T>& tensor : tensors) {
        tensor.name = part + "." + tensor.name;
        whole.push_back(std::move(tensor));
    }
}

/// The tensors of a const network, for reading only.
template <class Network>
auto tensors_of(const Network& network) {
    return const_cast<Network&>(network).tensors();
}

template <class T>
void zero_gradients(const NamedTensors<T>& tensors) {
    for (const NamedTensor<T>& tensor : tensors) {
        if (tensor.grad) std::fill(tensor.grad->values.begin(), tensor.grad->values.end(), T{0});
    }
}

/// How many numbers training can change.
template <class T>
int count_parameters(const NamedTensors<T>& tensors) {
    int count = 0;
    for (const NamedTensor<T>& tensor : tensors) count += tensor.grad ? tensor.value->size() : 0;
    return count;
}

/// Copies the values between two networks of one architecture, whatever their number types.
template <class From, class To>
void copy_values(const NamedTensors<From>& from, const NamedTensors<To>& to) {
    if (from.size() != to.size()) throw Error("the two networks have different layers");
    for (std::size_t i = 0; i < to.size(); ++i) {
        expect_shape(to[i].name.c_str(), from[i].value->shape, to[i].value->shape);
        *to[i].value = from[i].value->template as<To>();
    }
}

}  // namespace glassnet
