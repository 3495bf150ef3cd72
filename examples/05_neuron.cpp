// One neuron takes one step of learning, with every number printed. Handbook 5.1.

#include <cstdio>

#include <glassnet/layers/dense.hpp>
#include <glassnet/layers/sigmoid.hpp>
#include <glassnet/losses/squared_error.hpp>
#include <glassnet/optim/sgd.hpp>

using namespace glassnet;

int main() {
    const Tensor<double> x({1, 2}, {2, 1});
    const Tensor<double> target({1, 1}, {1});

    Dense<double> neuron(2, 1);
    Parameter<double>& w = neuron.weight;
    Parameter<double>& b = neuron.bias;
    w.value.values = {0.5, -1.5};
    b.value.values = {0.1};
    const Sigmoid<double> squash;
    const SquaredError<double> error;

    std::printf("Forward: from the inputs to the loss\n");
    const Tensor<double> z = neuron.forward(x);
    const Tensor<double> y = squash.forward(z);
    const double loss = error.forward(y, target);
    std::printf("  z    = w0 x0 + w1 x1 + b = %g * %g + %g * %g + %g = %.4f\n", w.value[0], x[0],
                w.value[1], x[1], b.value[0], z[0]);
    std::printf("  y    = sigmoid(z)        = %.4f\n", y[0]);
    std::printf("  loss = (y - target)^2    = (%.4f - %g)^2 = %.4f\n", y[0], target[0], loss);

    std::printf("\nBackward: how much the loss moves when each number does\n");
    const Tensor<double> dy = error.backward(y, target);
    const Tensor<double> dz = squash.backward(z, dy);
    neuron.backward(x, dz);
    std::printf("  dy   = 2 (y - target)    = %.4f\n", dy[0]);
    std::printf("  dz   = dy y (1 - y)      = %.4f\n", dz[0]);
    std::printf("  dw0  = dz x0             = %.4f\n", w.grad[0]);
    std::printf("  dw1  = dz x1             = %.4f\n", w.grad[1]);
    std::printf("  db   = dz                = %.4f\n", b.grad[0]);

    Sgd optimiser(neuron.tensors(), 0.5);
    std::printf("\nStep: against each slope, at rate %g\n", optimiser.rate);
    optimiser.step();
    std::printf("  w0   = w0 - rate dw0     = %.4f\n", w.value[0]);
    std::printf("  w1   = w1 - rate dw1     = %.4f\n", w.value[1]);
    std::printf("  b    = b - rate db       = %.4f\n", b.value[0]);

    const double after = error.forward(squash.forward(neuron.forward(x)), target);
    std::printf("\nThe loss fell from %.4f to %.4f.\n", loss, after);
}
