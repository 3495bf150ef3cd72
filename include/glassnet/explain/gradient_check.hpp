#pragma once

#include <functional>

#include "../models/sequential.hpp"
#include "layer_check.hpp"
#include "tensor_check.hpp"

/// Is a backward pass right? Nudge one number, run the forward pass again, and see whether the loss
/// moves as much as the gradient said that it would.
///
///   std::cout << check_gradients(network, x);
///
/// All is done in double: float's seven digits would be lost in so small a difference.
namespace glassnet {

/// Checks that `gradient(x)` is the gradient of the number `function(x)`.
inline GradientReport check_function(
    const std::function<double(const Tensor<double>&)>& function,
    const std::function<Tensor<double>(const Tensor<double>&)>& gradient, const Tensor<double>& x,
    const GradientCheckOptions& options = {}) {
    Parameter<double> input(x.shape);
    input.value = x;
    const auto backward = [&] {
        const Tensor<double> dx = gradient(input.value);
        expect_shape("gradient check: the gradient must have the shape of x", dx.shape, x.shape);
        input.grad += dx;
    };
    return check_tensors(
        {{"input", input}}, [&] { return function(input.value); }, backward, options);
}

/// Checks a loss's `backward(x, target)` against its `forward(x, target)`.
template <class Loss, class Target>
GradientReport check_loss(const Loss& loss, const Tensor<double>& x, const Target& target,
                          const GradientCheckOptions& options = {}) {
    GradientReport report = check_function(
        [&](const Tensor<double>& at) { return loss.forward(at, target); },
        [&](const Tensor<double>& at) { return loss.backward(at, target); }, x, options);
    for (GradientFault& fault : report.faults) fault.layer = bare_name<Loss>();
    return report;
}

/// Checks a layer, a block or a whole model at the input x, and leaves it as it was.
template <class Layer>
GradientReport check_gradients(const Layer& layer, const Tensor<double>& x,
                               const GradientCheckOptions& options = {}) {
    const HeldLayer<double, Layer> held(layer);
    return LayerCheck(held, held.name, x, options).run();
}

/// Checks each layer by itself, on the input that it really gets, so a fault names its layer.
inline GradientReport check_gradients(const Sequential<Plain<double>>& network, Tensor<double> x,
                                      const GradientCheckOptions& options = {}) {
    GradientReport report;
    for (int i = 0; i < network.size(); ++i) {
        GradientCheckOptions own = options;
        own.input = options.input || i > 0;
        LayerCheck check(network.layer(i), network.where(i), x, own);
        const GradientReport found = check.run();
        report.compared += found.compared;
        report.faults.insert(report.faults.end(), found.faults.begin(), found.faults.end());
        x = check.output();
    }
    return report;
}

}  // namespace glassnet
