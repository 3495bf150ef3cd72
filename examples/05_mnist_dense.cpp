// Reads handwritten digits with one hidden layer: 784 pixels, 128 neurons, 10 scores. Handbook 5.1.
// Usage: 05_mnist_dense [FOLDER [SEED [THREADS]]]

#include <cstdio>

#include <glassnet/layers/flatten.hpp>
#include <glassnet/layers/relu.hpp>

#include "mnist_training.hpp"

using namespace glassnet;

int main(int argc, char** argv) try {
    const mnist::Arguments arguments(argc, argv);
    mnist::Network network = arguments.empty_network();
    network.add(Flatten<float>());
    network.add(Dense<float>(784, 128));
    network.add(ReLU<float>());
    network.add(Dense<float>(128, 10));
    mnist::train_and_test(network, arguments, {.epochs = 4, .batch = 32, .rate = 0.004});
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
