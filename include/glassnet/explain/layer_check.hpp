#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "../layers/any_layer.hpp"
#include "../layers/initialise.hpp"
#include "tensor_check.hpp"

namespace glassnet {

/// The gradient check of one layer. A layer has no loss, so it is given this one, with random dy:
///
///   loss = sum_i dy[i] * y[i],   whose slope along y is just dy
///
/// Every pass runs on a fresh copy of the layer. So dropout draws the same mask each time, and
/// batch norm's running statistics stand still.
class LayerCheck {
public:
    LayerCheck(const AnyLayer<double>& layer, std::string name, const Tensor<double>& x,
               const GradientCheckOptions& options)
        : layer_(layer.copy()), name_(std::move(name)), input_(x.shape), options_(options) {
        input_.value = x;
    }

    GradientReport run() {
        try {
            return check();
        } catch (const Error& error) {
            throw Error(name_ + ": " + error.what());
        }
    }

    Tensor<double> output() const {
        AnyLayer<double>::Saved saved;
        return layer_->copy()->forward(input_.value, saved);
    }

private:
    GradientReport check() {
        Random random = Random(options_.seed).stream(2);
        dy_ = output();
        fill_normal(dy_, random);
        NamedTensors<double> tensors = layer_->tensors();
        if (options_.input) {
            const Shape given = input_.value.shape, returned = input_gradient(dy_).shape;
            if (returned != given) return {0, {{name_, "input", given, {}, shape_hint(returned)}}};
            tensors.insert(tensors.begin(), {"input", input_});
        } else if (count_parameters(tensors) == 0) {
            return {};
        }
        GradientReport report =
            check_tensors(tensors, [&] { return loss(); }, [&] { backward(); }, options_);
        for (GradientFault& fault : report.faults) {
            fault.layer = name_;
            if (fault.tensor == "input" && ignores_dy()) {
                fault.hint =
                    "backward does not use dy. By the chain rule, dx is dy times the layer's own "
                    "slope.";
            }
        }
        return report;
    }

    double loss() const {
        const Tensor<double> y = output();
        expect_shape("the output", y.shape, dy_.shape);
        double sum = 0;
        for (int i = 0; i < y.size(); ++i) sum += dy_[i] * y[i];
        return sum;
    }

    void backward() {
        const std::unique_ptr<AnyLayer<double>> trial = layer_->copy();
        const Tensor<double> dx = both_passes(*trial, dy_);
        if (options_.input) input_.grad += dx;
        const NamedTensors<double> from = trial->tensors(), to = layer_->tensors();
        for (std::size_t k = 0; k < to.size(); ++k) {
            if (to[k].grad) *to[k].grad = *from[k].grad;
        }
    }

    Tensor<double> both_passes(AnyLayer<double>& trial, const Tensor<double>& dy) const {
        AnyLayer<double>::Saved saved;
        trial.forward(input_.value, saved);
        return trial.backward(saved, dy);
    }

    Tensor<double> input_gradient(const Tensor<double>& dy) const {
        return both_passes(*layer_->copy(), dy);
    }

    bool ignores_dy() const {
        const Tensor<double> dx = input_gradient(dy_);
        return dx != Tensor<double>(dx.shape) && dx == input_gradient(Tensor<double>(dy_.shape));
    }

    std::string shape_hint(const Shape& returned) const {
        const Shape given = input_.value.shape;
        std::string hint = "backward returns shape " + to_string(returned) +
                           ", but dx must have the shape of x, " + to_string(given) + ".";
        if (given.rank == 2 && returned == Shape{given[1], given[0]}) hint += " It is transposed.";
        if (returned.count() == 0) hint += " If it is empty on purpose, pass {.input = false}.";
        return hint;
    }

    std::unique_ptr<AnyLayer<double>> layer_;
    std::string name_;
    Parameter<double> input_;
    Tensor<double> dy_;
    GradientCheckOptions options_;
};

}  // namespace glassnet
