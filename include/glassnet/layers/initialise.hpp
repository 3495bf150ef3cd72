#pragma once

#include <cmath>
#include <cstddef>
#include <string_view>

#include "../core/named_tensors.hpp"
#include "../core/random.hpp"

/// Neurons that start equal get equal gradients and stay equal, so weights start at random. Their
/// size matters too: a layer should hand on a signal about as strong as the one that it was given.
namespace glassnet {

template <class T>
void fill_normal(Tensor<T>& w, Random& random, double deviation = 1) {
    for (T& value : w.values) value = static_cast<T>(deviation * random.normal());
}

/// As `fill_normal`, but a value beyond two deviations is drawn again.
template <class T>
void fill_truncated_normal(Tensor<T>& w, Random& random, double deviation = 1) {
    for (T& value : w.values) {
        double z = random.normal();
        while (std::abs(z) > 2) z = random.normal();
        value = static_cast<T>(deviation * z);
    }
}

/// How many inputs one output weighs. A weight tensor has its output axis first.
inline int fan_in(const Shape& weight) { return weight[0] == 0 ? 0 : weight.count() / weight[0]; }

/// How many outputs one input reaches. A depthwise kernel, with three axes, stays in its channel.
inline int fan_out(const Shape& weight) {
    if (weight.rank == 3) return fan_in(weight);
    return weight.channels() == 0 ? 0 : weight.count() / weight.channels();
}

/// He's rule, for layers before a ReLU. A sum of n products has n times the variance of one, and
/// the ReLU then drops half of it, so the weights get variance 2 / n.
template <class T>
void fill_he(Tensor<T>& w, Random& random) {
    fill_normal(w, random, std::sqrt(2.0 / fan_in(w.shape)));
}

/// Glorot's rule, for layers before tanh or a sigmoid. The forward pass wants variance 1 / fan_in
/// and the backward pass 1 / fan_out; this lies between them.
template <class T>
void fill_glorot(Tensor<T>& w, Random& random) {
    fill_normal(w, random, std::sqrt(2.0 / (fan_in(w.shape) + fan_out(w.shape))));
}

enum class Initialiser { he, glorot };

/// Gives a whole network a fresh start. Tensors of two or more axes are weights, and follow `rule`.
/// Biases become 0, batch norms change nothing, and any other vector keeps its values.
///
/// Two things in MobileNetV2 start small. One is the classifier, so that the first guesses are
/// about even. The other is what a block adds to its shortcut: the network then begins as if it
/// were shallow, and learns far sooner. Such a block is known by keeping its channel count. In a
/// narrow network a strided block may too, and the batch norm after it undoes the small scale.
template <class T>
void initialise(const NamedTensors<T>& tensors, const Random& random,
                Initialiser rule = Initialiser::he) {
    int thin = 0;  // the channels of the block before
    for (std::size_t k = 0; k < tensors.size(); ++k) {
        const std::string_view name = tensors[k].name;
        const std::string_view role = name.substr(name.rfind('.') + 1);
        Tensor<T>& w = *tensors[k].value;
        Random draws = random.stream(k);
        if (role == "bias" || role == "beta" || role == "running_mean") {
            w = Tensor<T>::filled(w.shape, 0);
        } else if (name.ends_with("project.norm.gamma")) {
            w = Tensor<T>::filled(w.shape, static_cast<T>(w.size() == thin ? 0.1 : 1));
            thin = w.size();
        } else if (role == "gamma" || role == "running_variance") {
            w = Tensor<T>::filled(w.shape, 1);
        } else if (name == "classifier.weight") {
            fill_normal(w, draws, 0.01);
        } else if (w.shape.rank >= 2) {
            rule == Initialiser::he ? fill_he(w, draws) : fill_glorot(w, draws);
        }
    }
}

}  // namespace glassnet
