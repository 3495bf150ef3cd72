// Reads handwritten digits with a small convolutional network: half the dense network's weights,
// and half its mistakes. Handbook 5.2.
// Usage: 05_mnist_cnn [FOLDER [SEED [THREADS]]]

#include <cstdio>

#include <glassnet/layers/flatten.hpp>
#include <glassnet/layers/max_pool.hpp>
#include <glassnet/layers/relu.hpp>

#include "mnist_training.hpp"

using namespace glassnet;

int main(int argc, char** argv) try {
    const mnist::Arguments arguments(argc, argv);
    mnist::Network network = arguments.empty_network();
    const Window window = {.height = 3, .width = 3, .padding = Padding::none};

    network.add(Conv2d<float>(1, 8, window, Bias::without));  // 26 x 26 x 8: strokes
    network.add(MaxPool<float>());                            // 13 x 13 x 8
    network.add(BatchNorm<float>(8));
    network.add(ReLU<float>());

    network.add(Conv2d<float>(8, 16, window, Bias::without));  // 11 x 11 x 16: bends and crossings
    network.add(MaxPool<float>());                             // 5 x 5 x 16
    network.add(BatchNorm<float>(16));
    network.add(ReLU<float>());

    network.add(Flatten<float>());
    network.add(Dense<float>(400, 128));
    network.add(BatchNorm<float>(128));
    network.add(ReLU<float>());
    network.add(Dense<float>(128, 10));
    mnist::train_and_test(network, arguments, {.epochs = 2, .batch = 32, .rate = 0.01});
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
