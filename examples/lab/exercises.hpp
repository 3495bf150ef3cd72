// Each exercise's check and hint. A check draws its sizes and numbers from the seed, and throws an
// Error that says what is wrong.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <glassnet/layers/global_average_pool.hpp>
#include <glassnet/layers/sigmoid.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/models/inverted_residual.hpp>
#include <glassnet/optim/sgd.hpp>

#include "01_neuron.hpp"
#include "02_sigmoid.hpp"
#include "03_squared_error.hpp"
#include "04_dense.hpp"
#include "05_descent.hpp"
#include "06_cross_entropy.hpp"
#include "07_convolution.hpp"
#include "08_average_pool.hpp"
#include "09_inverted_residual.hpp"
#include "10_iou.hpp"
#include "marking.hpp"

namespace glassnet::lab {

/// Never 1, which would hide a missing sum or division.
inline int few(Random& random) { return 2 + random.below(3); }

inline void check_neuron(Random& random) {
    const int inputs = few(random);
    mark_layer(Neuron(inputs), Dense<double>(inputs, 1), {few(random), inputs}, random);
}

inline void check_sigmoid(Random& random) {
    mark_layer(Squash(), Sigmoid<double>(), {few(random), few(random)}, random);
}

inline void check_squared_error(Random& random) {
    const Tensor<double> x = drawn({few(random), few(random)}, random);
    mark_loss(MeanSquare(), SquaredError<double>(), x, drawn(x.shape, random));
}

inline void check_dense(Random& random) {
    const int in = few(random), out = in + 1;
    mark_layer(Neurons(in, out), Pointwise<double>(in, out), {few(random), in}, random);
}

inline void check_descent(Random& random) {
    const Tensor<double> x = drawn({5, few(random)}, random), target = drawn({5, 2}, random);
    Dense<double> answer(x.channels(), 2);
    fill_normal(answer.weight.value, random);
    Dense<double> library = answer;
    Sgd optimiser(library.tensors(), random.uniform(0.05, 0.2));
    for (int step = 1; step <= 5; ++step) {
        descend(answer, x, target, optimiser.rate);
        optimiser.zero_gradients();
        library.backward(x, SquaredError<double>().backward(library.forward(x), target));
        optimiser.step();
        const std::string when = "After step " + std::to_string(step);
        expect_near(when + ", weight", answer.weight.value, library.weight.value);
        expect_near(when + ", bias", answer.bias.value, library.bias.value);
    }
}

inline void check_cross_entropy(Random& random) {
    const Tensor<double> x = drawn({few(random), 5}, random);
    std::vector<int> labels = {0, 1, 2, 3, 4};
    random.shuffle(labels);
    labels.resize(x.rows());
    mark_loss(Surprise(), CrossEntropy<double>(), x, labels);
}

inline void check_convolution(Random& random) {
    for (const int stride : {1, 2, 3}) {
        const int channels = few(random);
        mark_layer(Kernels(channels, stride),
                   Depthwise<double>(channels, {3, 3, stride, Padding::none}),
                   {1, 4 + few(random), 7 + few(random), channels}, random);
    }
}

inline void check_average_pool(Random& random) {
    const int height = few(random);
    mark_layer(Average(), GlobalAveragePool<double>(), {2, height, height + 1, few(random)},
               random);
}

inline void check_inverted_residual(Random& random) {
    const int thin = few(random);
    mark_layer(Block(thin, 2 * thin), InvertedResidual<double>({thin, thin, 2}), {2, 3, 4, thin},
               random);
}

inline void check_iou(Random& random) {
    const auto pixels = [&](int least) { return static_cast<double>(least + random.below(10)); };
    const auto named = [](const Box& box) {
        using printing::text;
        return "{" + text(box.x) + ", " + text(box.y) + ", " + text(box.w) + ", " + text(box.h) +
               "}";
    };
    for (int pair = 0; pair < 2000; ++pair) {
        const Box a{pixels(0), pixels(0), pixels(1), pixels(1)};
        const Box b{pixels(0), pixels(0), pixels(1), pixels(1)};
        expect_near("As {x, y, w, h}, the IoU of " + named(a) + " and " + named(b), overlap(a, b),
                    iou(a, b));
    }
}

struct Exercise {
    const char* name;
    void (*check)(Random&);
    const char* hint;
};

inline constexpr std::array<Exercise, 10> exercises = {{
    {"01_neuron", check_neuron,
     "Nudge b, w[i] or x[n,i]. How far does y[n] move? The loss moves dy[n] times as far."},
    {"02_sigmoid", check_sigmoid, "Slopes multiply along a chain: from x to y, then to the loss."},
    {"03_squared_error", check_squared_error,
     "If x is above its target and you raise it further, does the loss rise or fall?"},
    {"04_dense", check_dense, "One input feeds every neuron. How many of them reach its slope?"},
    {"05_descent", check_descent, "What is in the gradients as the second step begins?"},
    {"06_cross_entropy", check_cross_entropy,
     "Compare each score p with what it should be, 1 or 0. The loss is a mean over examples."},
    {"07_convolution", check_convolution,
     "The backward pass must visit the very same pixels as the forward pass."},
    {"08_average_pool", check_average_pool, "Nudge one pixel by 1. How far does the average move?"},
    {"09_inverted_residual", check_inverted_residual,
     "Go through the parts from last to first. Then count the roads from x to y."},
    {"10_iou", check_iou, "Draw the two boxes. What are the shared width and height?"},
}};

}  // namespace glassnet::lab
