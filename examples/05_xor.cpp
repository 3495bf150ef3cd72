// No straight line parts XOR's answers, so no single neuron can learn it. A hidden layer can.
// Handbook 5.1.

#include <cstdio>

#include <glassnet/layers/sigmoid.hpp>
#include <glassnet/layers/tanh.hpp>
#include <glassnet/losses/squared_error.hpp>
#include <glassnet/models/sequential.hpp>
#include <glassnet/optim/sgd.hpp>

using namespace glassnet;

int main() {
    const Tensor<double> x({4, 2}, {0, 0, 0, 1, 1, 0, 1, 1});
    const Tensor<double> target({4, 1}, {0, 1, 1, 0});

    Sequential<Plain<double>> network(/*seed=*/1);
    network.add(Dense<double>(2, 4));
    network.add(Tanh<double>());
    network.add(Dense<double>(4, 1));
    network.add(Sigmoid<double>());

    const SquaredError<double> error;
    Sgd optimiser(network.tensors(), 0.5, {.momentum = 0.9});
    Sequential<Plain<double>>::Saved saved;
    for (int step = 0; step <= 500; ++step) {
        const Tensor<double> y = network.forward(x, saved);
        if (step % 100 == 0) std::printf("step %3d  loss %.5f\n", step, error.forward(y, target));
        optimiser.zero_gradients();
        network.backward(saved, error.backward(y, target));
        optimiser.step();
    }

    const Tensor<double> y = network.forward(x);
    for (int n = 0; n < 4; ++n) std::printf("%g xor %g = %.2f\n", x(n, 0), x(n, 1), y(n, 0));
}
