#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "../layers/any_layer.hpp"
#include "../layers/initialise.hpp"
#include "plain_path.hpp"

namespace glassnet {

/// A network of your own: a list of layers, each fed by the one before. Handbook 5.1.
///
///   Sequential<Plain<double>> network(seed);
///   network.add(Dense<double>(2, 4));
///   network.add(Tanh<double>());
///   network.add(Dense<double>(4, 1));
template <class Path = Plain<float>>
class Sequential {
public:
    using Number = typename Path::Number;
    using T = Number;

    /// What the backward pass needs from the forward pass: one entry for each layer.
    using Saved = std::vector<typename AnyLayer<T>::Saved>;

    /// The seed decides the first weights, and what dropout drops.
    explicit Sequential(std::uint64_t seed = 0, Path path = Path())
        : path_(std::move(path)), random_(seed) {}

    Sequential(const Sequential& other)
        : path_(other.path_), random_(other.random_), skipped_(other.skipped_) {
        for (const auto& held : other.layers_) layers_.push_back(held->copy());
    }
    Sequential& operator=(const Sequential& other) {
        *this = Sequential(other);
        return *this;
    }
    Sequential(Sequential&&) noexcept = default;
    Sequential& operator=(Sequential&&) noexcept = default;
    ~Sequential() = default;

    /// Appends a layer, and returns the network's own copy of it. Weights that are still all zero
    /// are drawn at random, by He's rule.
    template <class Layer>
    auto& add(Layer part) {
        randomise(part);
        auto held = std::make_unique<HeldLayer<T, decltype(path_.adopt(part))>>(path_.adopt(part));
        held->name = layer_name(part);  // the same on every path
        auto& added = held->layer;
        const bool dx_is_wanted = wants_input_gradient() || skipped_ < size();
        if (!dx_is_wanted && count_parameters(held->tensors()) == 0) ++skipped_;
        if constexpr (requires { added.input_gradient; }) added.input_gradient = dx_is_wanted;
        layers_.push_back(std::move(held));
        return added;
    }

    /// In use.
    Tensor<T> forward(Tensor<T> x) const {
        int i = 0;
        try {
            for (; i < size(); ++i) x = layer(i).forward(x);
        } catch (const Error& error) {
            throw Error(where(i) + ": " + error.what());
        }
        return x;
    }

    /// In training: with batch statistics and dropout, and keeping what `backward` needs.
    Tensor<T> forward(Tensor<T> x, Saved& saved) {
        saved.resize(layers_.size());
        int i = 0;
        try {
            for (; i < size(); ++i) x = layer(i).forward(std::move(x), saved[i]);
        } catch (const Error& error) {
            throw Error(where(i) + ": " + error.what());
        }
        return x;
    }

    /// Backpropagation: each layer's dx is the dy of the layer before it. Adds to every parameter's
    /// gradient, and returns the input's, or an empty tensor if the path does without that.
    Tensor<T> backward(const Saved& saved, Tensor<T> dy) {
        if (saved.size() != layers_.size()) throw Error("call forward(x, saved) before backward");
        int i = size() - 1;
        try {
            for (; i >= skipped_; --i) dy = layer(i).backward(saved[i], dy);
        } catch (const Error& error) {
            throw Error(where(i) + ": " + error.what());
        }
        if (!wants_input_gradient()) return {};
        return dy;
    }

    /// Named by their layer's place, counted from 0: "0.weight", "0.bias", "2.weight".
    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        for (int i = 0; i < size(); ++i) append(all, std::to_string(i), layer(i).tensors());
        return all;
    }

    const Path& path() const { return path_; }
    int size() const { return static_cast<int>(layers_.size()); }
    AnyLayer<T>& layer(int i) { return *layers_.at(i); }
    const AnyLayer<T>& layer(int i) const { return *layers_.at(i); }

    /// For example "layer 2 (Dense)".
    std::string where(int i) const {
        return "layer " + std::to_string(i) + " (" + layer(i).name + ")";
    }

private:
    template <class Layer>
    void randomise(Layer& part) const {
        Random draws = random_.stream(layers_.size());
        if constexpr (requires { part.random = draws.stream(part.random.bits()); }) {
            part.random = draws.stream(part.random.bits());
        }
        if constexpr (requires { part.tensors(); }) {
            for (const auto& tensor : part.tensors()) {
                auto& w = *tensor.value;
                const bool is_weight = tensor.grad && w.shape.rank >= 2;
                if (is_weight && w == w.filled(w.shape, 0)) fill_he(w, draws);
            }
        }
    }

    bool wants_input_gradient() const {
        if constexpr (requires { path_.input_gradient; }) {
            return path_.input_gradient;
        } else {
            return true;
        }
    }

    Path path_;
    Random random_;
    std::vector<std::unique_ptr<AnyLayer<T>>> layers_;
    int skipped_ = 0;  // leading layers with nothing to learn, whose backward pass nobody needs
};

}  // namespace glassnet
