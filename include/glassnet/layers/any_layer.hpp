#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <utility>

#include "../core/named_tensors.hpp"
#include "layer_name.hpp"

namespace glassnet {

/// A layer is any struct with one of these two sets of functions, and with `tensors()` if it has
/// something to learn or remember. The first kind's backward pass needs only its input.
template <class Layer, class T>
concept SimpleLayer = requires(Layer layer, const Layer in_use, const Tensor<T> x) {
    { in_use.forward(x) } -> std::convertible_to<Tensor<T>>;
    { layer.backward(x, x) } -> std::convertible_to<Tensor<T>>;
};

/// The second kind behaves differently in training, and notes what it did in its own `Saved`.
template <class Layer, class T>
concept SavingLayer =
    requires(Layer layer, const Layer in_use, const Tensor<T> x, typename Layer::Saved saved) {
        { in_use.forward(x) } -> std::convertible_to<Tensor<T>>;
        { layer.forward(x, saved) } -> std::convertible_to<Tensor<T>>;
        { layer.backward(std::as_const(saved), x) } -> std::convertible_to<Tensor<T>>;
    };

/// What a training pass keeps of one layer, of whatever kind.
struct AnySaved {
    virtual ~AnySaved() = default;
};

template <class Contents>
struct SavedAs : AnySaved {
    Contents contents;
};

/// Lets layers of different types stand in one list.
template <std::floating_point T>
struct AnyLayer {
    using Saved = std::unique_ptr<AnySaved>;

    std::string name;

    virtual ~AnyLayer() = default;
    virtual Tensor<T> forward(const Tensor<T>& x) const = 0;
    virtual Tensor<T> forward(Tensor<T> x, Saved& saved) = 0;
    virtual Tensor<T> backward(const Saved& saved, const Tensor<T>& dy) = 0;
    virtual NamedTensors<T> tensors() = 0;
    virtual std::unique_ptr<AnyLayer> copy() const = 0;
};

/// The `AnyLayer` that hands each call on to a `Layer`.
template <std::floating_point T, class Layer>
struct HeldLayer final : AnyLayer<T> {
    static_assert(
        SimpleLayer<Layer, T> || SavingLayer<Layer, T>,
        "A layer needs `Tensor<T> forward(const Tensor<T>& x) const` and `Tensor<T> "
        "backward(const Tensor<T>& x, const Tensor<T>& dy)`, or their forms with `Saved`. "
        "T must be the network's number type, and double for a gradient check.");
    using typename AnyLayer<T>::Saved;

    Layer layer;

    explicit HeldLayer(Layer held) : layer(std::move(held)) { this->name = layer_name(layer); }

    Tensor<T> forward(const Tensor<T>& x) const override { return layer.forward(x); }

    Tensor<T> forward(Tensor<T> x, Saved& saved) override {
        if constexpr (SavingLayer<Layer, T>) {
            return layer.forward(std::move(x), room_for<typename Layer::Saved>(saved));
        } else {
            const Tensor<T>& input = room_for<Tensor<T>>(saved) = std::move(x);
            return std::as_const(layer).forward(input);
        }
    }

    Tensor<T> backward(const Saved& saved, const Tensor<T>& dy) override {
        if constexpr (SavingLayer<Layer, T>) {
            return layer.backward(contents_of<typename Layer::Saved>(saved), dy);
        } else {
            return layer.backward(contents_of<Tensor<T>>(saved), dy);
        }
    }

    NamedTensors<T> tensors() override {
        if constexpr (requires { layer.tensors(); }) {
            return layer.tensors();
        } else {
            return {};
        }
    }

    std::unique_ptr<AnyLayer<T>> copy() const override {
        return std::make_unique<HeldLayer>(*this);
    }

private:
    template <class Contents>
    static Contents& room_for(Saved& saved) {
        if (!dynamic_cast<SavedAs<Contents>*>(saved.get())) {
            saved = std::make_unique<SavedAs<Contents>>();
        }
        return static_cast<SavedAs<Contents>&>(*saved).contents;
    }

    template <class Contents>
    static const Contents& contents_of(const Saved& saved) {
        const auto* kept = dynamic_cast<const SavedAs<Contents>*>(saved.get());
        if (!kept) throw Error("backward needs what this layer's forward(x, saved) has saved");
        return kept->contents;
    }
};

}  // namespace glassnet
