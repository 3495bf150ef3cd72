#pragma once

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <string>
#include <utility>

#include <glassnet/fast/training.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/models/sequential.hpp>
#include <glassnet/optim/schedules.hpp>

#include "mnist_digits.hpp"

/// The training loop of both MNIST examples.
namespace mnist {

using Network = Sequential<fast::Training>;

/// The command line: [FOLDER [SEED [THREADS]]]
struct Arguments {
    std::filesystem::path folder;
    int seed, threads;

    Arguments(int argc, char** argv)
        : folder(argc > 1 ? argv[1] : "mnist"),
          seed(argc > 2 ? number(argv[2]) : 1),
          threads(argc > 3 ? number(argv[3]) : 0) {}

    Network empty_network() const {
        fast::Training path({.threads = threads});
        path.input_gradient = false;  // nobody needs the slope along the pixels
        return Network(seed, path);
    }

private:
    static int number(const std::string& text) {
        int value = -1;
        const char* end = text.data() + text.size();
        if (std::from_chars(text.data(), end, value).ptr == end && value >= 0) return value;
        throw Error("The arguments are [FOLDER [SEED [THREADS]]]; the last two are whole numbers.");
    }
};

struct Recipe {
    int epochs, batch;
    double rate;
};

/// The percentage of digits for which the right answer has the highest score.
inline double accuracy(const Network& network, const Digits& digits) {
    int right = 0;
    for (int first = 0; first < digits.size(); first += 100) {
        const auto [pictures, labels] = digits.batch(first, 100);
        const Tensor<float> logits = network.forward(pictures);
        for (int n = 0; n < logits.rows(); ++n) {
            const float* scores = &logits(n, 0);
            right += std::max_element(scores, scores + logits.channels()) - scores == labels[n];
        }
    }
    return 100.0 * right / digits.size();
}

inline void train_and_test(Network& network, const Arguments& arguments, const Recipe& recipe) {
    Digits training(arguments.folder, "train");
    const Digits test(arguments.folder, "t10k");
    std::printf("%d parameters\n", count_parameters(network.tensors()));
    const auto start = std::chrono::steady_clock::now();

    const CrossEntropy<float> cross_entropy{.smoothing = 0.1};
    fast::Adam optimiser(network.path(), network.tensors(), recipe.rate);
    const int batches = (training.size() + recipe.batch - 1) / recipe.batch;
    Random random(arguments.seed);
    Network::Saved saved;
    for (int epoch = 0; epoch < recipe.epochs; ++epoch) {
        random.shuffle(training.order);
        double loss = 0;
        for (int b = 0; b < batches; ++b) {
            auto [pictures, labels] = training.batch(b * recipe.batch, recipe.batch);
            const Tensor<float> logits = network.forward(std::move(pictures), saved);
            loss += cross_entropy.forward(logits, labels) / static_cast<double>(batches);
            optimiser.zero_gradients();
            network.backward(saved, cross_entropy.backward(logits, labels));
            optimiser.rate =
                recipe.rate * schedule::one_cycle(epoch * batches + b, recipe.epochs * batches);
            optimiser.step();
        }
        std::printf("epoch %d  loss %.4f\n", epoch + 1, loss);
    }

    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    std::printf("trained in %.3f s\n", time.count());
    std::printf("accuracy %.2f%% on %d unseen digits\n", accuracy(network, test), test.size());
}

}  // namespace mnist
