#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "../core/named_tensors.hpp"

namespace glassnet {

/// What all optimisers share. After each backward pass, `step()` moves every parameter a little way
/// downhill. How far is the rule in `update`, the one thing that `Sgd`, `Adam` and `RmsProp` add.
///
/// An optimiser points into the network, which must stay where it is. It passes over tensors
/// without a gradient. To give some tensors another rate or decay, give them another optimiser.
template <std::floating_point T>
class Optimiser {
public:
    double rate;  ///< The learning rate. A schedule may change it before any step.

    virtual ~Optimiser() = default;

    /// Backward passes add to the gradients, so each batch starts with this.
    void zero_gradients() { glassnet::zero_gradients(parameters_); }

    void step() {
        const std::int64_t count = steps() + 1;
        const std::int64_t millions = count / million, rest = count % million;
        steps_.values = {static_cast<T>(millions), static_cast<T>(rest)};
        for (std::size_t k = 0; k < parameters_.size(); ++k) {
            update(*parameters_[k].value, *parameters_[k].grad, memory_[k]);
        }
    }

    /// How many steps have been started.
    std::int64_t steps() const {
        return static_cast<std::int64_t>(steps_[0]) * million +
               static_cast<std::int64_t>(steps_[1]);
    }

    /// All that the optimiser remembers. Save and restore these as you do a network's tensors, and
    /// training goes on exactly as if it had never stopped.
    NamedTensors<T> tensors() {
        NamedTensors<T> all = {{"steps", steps_}};
        for (std::size_t k = 0; k < parameters_.size(); ++k)
            for (std::size_t m = 0; m < memory_names_.size(); ++m)
                all.emplace_back(parameters_[k].name + "." + memory_names_[m], memory_[k][m]);
        return all;
    }

protected:
    /// What a rule remembers about one parameter: tensors of its shape, which start at zero.
    using Memory = std::vector<Tensor<T>>;

    Optimiser(const NamedTensors<T>& network, double learning_rate,
              std::vector<std::string> memory_names)
        : rate(learning_rate), memory_names_(std::move(memory_names)) {
        for (const NamedTensor<T>& tensor : network) {
            if (!tensor.grad) continue;
            expect_shape(tensor.name.c_str(), tensor.grad->shape, tensor.value->shape);
            parameters_.push_back(tensor);
            memory_.emplace_back(memory_names_.size(), Tensor<T>(tensor.value->shape));
        }
    }

    /// Moves the weights w of one tensor against their gradient dw.
    virtual void update(Tensor<T>& w, const Tensor<T>& dw, Memory& memory) = 0;

private:
    static constexpr std::int64_t million = 1'000'000;

    NamedTensors<T> parameters_;
    std::vector<std::string> memory_names_;
    std::vector<Memory> memory_;
    Tensor<T> steps_{Shape{2}};  // millions and the rest: one float cannot count past 2^24
};

}  // namespace glassnet
