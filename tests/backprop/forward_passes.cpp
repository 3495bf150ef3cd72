// Every layer's and loss's forward pass, against PyTorch's and TensorFlow's.
#include <doctest/doctest.h>

#include <glassnet/core/finite.hpp>
#include <glassnet/layers/batch_norm.hpp>
#include <glassnet/layers/conv2d.hpp>
#include <glassnet/layers/dense.hpp>
#include <glassnet/layers/depthwise.hpp>
#include <glassnet/layers/dropout.hpp>
#include <glassnet/layers/flatten.hpp>
#include <glassnet/layers/global_average_pool.hpp>
#include <glassnet/layers/max_pool.hpp>
#include <glassnet/layers/pointwise.hpp>
#include <glassnet/layers/relu.hpp>
#include <glassnet/layers/relu6.hpp>
#include <glassnet/layers/sigmoid.hpp>
#include <glassnet/layers/tanh.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/losses/squared_error.hpp>

#include "../support/errors.hpp"
#include "values.hpp"

using namespace glassnet;

namespace {

void check_windows(const std::string& file, Padding padding, const std::string& suffix) {
    for (const test::Values& values : test::Values::read(file)) {
        const Tensor<double> x = values["x"], weight = values["weight"];
        const Window window = {weight.shape[1], weight.shape[2],
                               static_cast<int>(values["stride"][0]), padding};
        INFO(to_string(weight.shape), " at stride ", window.stride, " on ", to_string(x.shape));

        Conv2d<double> conv(2, 2, window);
        conv.weight.value = weight;
        conv.bias.value = values["bias"];
        values.check("conv_" + suffix, conv.forward(x));

        Depthwise<double> depthwise(2, window);
        depthwise.weight.value = values["kernels"];
        values.check("depthwise_" + suffix, depthwise.forward(x));

        const MaxPool<double> pool(window);
        values.check("pool_" + suffix, pool.forward(x));
        if (padding == Padding::same) continue;
        const auto ones = Tensor<double>::filled(pool.output_shape(x.shape), 1);
        values.check("winners_" + suffix, pool.backward(x, ones));  // who wins the ties
    }
}

}  // namespace

TEST_CASE("forward: sliding windows match PyTorch's paddings and TensorFlow's") {
    check_windows("windows_torch", Padding::symmetric, "symmetric");
    check_windows("windows_torch", Padding::none, "none");
    check_windows("windows_tensorflow", Padding::same, "same");
}

TEST_CASE("forward: the other layers match PyTorch's") {
    const test::Values values = test::Values::read("layers_torch")[0];
    const Tensor<double> x = values["x"];
    values.check("sigmoid", Sigmoid<double>().forward(x));
    values.check("tanh", Tanh<double>().forward(x));
    values.check("relu", ReLU<double>().forward(x));
    values.check("relu6", ReLU6<double>().forward(x));
    values.check("softmax", Softmax<double>().forward(x));
    values.check("flatten", Flatten<double>().forward(x));
    values.check("average", GlobalAveragePool<double>().forward(x));

    Dense<double> dense(4, 3);
    Pointwise<double> pointwise(4, 3);
    pointwise.weight.value = dense.weight.value = values["weight"];
    dense.bias.value = values["bias"];
    values.check("dense", dense.forward(x));
    values.check("pointwise", pointwise.forward(x));

    BatchNorm<double> norm(4);
    norm.gamma.value = values["gamma"];
    norm.beta.value = values["beta"];
    BatchNorm<double>::Saved saved;
    values.check("norm_in_training", norm.forward(x, saved));
    values.check("running_mean", norm.running_mean);
    values.check("running_variance", norm.running_variance);
    values.check("norm_in_use", norm.forward(x));
}

TEST_CASE("forward: the losses match PyTorch's") {
    const test::Values values = test::Values::read("layers_torch")[0];
    const Tensor<double> logits = values["logits"];
    values.check("squared_error", SquaredError<double>().forward(logits, values["target"]));
    values.check("cross_entropy", CrossEntropy<double>().forward(logits, {4, 0, 2}));
    values.check("smoothed_cross_entropy",
                 CrossEntropy<double>{.smoothing = 0.1}.forward(logits, {4, 0, 2}));
}

TEST_CASE("forward: huge values stay finite") {
    const Tensor<float> x({1, 2}, {-1e4F, 1e4F});
    const std::vector<float> no_yes = {0, 1};
    CHECK(Sigmoid<float>().forward(x).values == no_yes);
    CHECK(Softmax<float>().forward(x).values == no_yes);
    CHECK(CrossEntropy<float>().forward(x, {0}) == 2e4F);
}

TEST_CASE("forward: dropout drops its share, keeps the mean, and does nothing in use") {
    Dropout<double> dropout(0.25);
    Dropout<double>::Saved saved;
    const auto ones = Tensor<double>::filled({10'000}, 1);
    const Tensor<double> y = dropout.forward(ones, saved);
    const auto dropped = std::ranges::count(y.values, 0.0);
    CHECK(std::abs(dropped - 2'500) < 150);
    CHECK(std::ranges::count(y.values, 1 / 0.75) == 10'000 - dropped);
    CHECK(dropout.forward(ones, saved) != y);
    CHECK(dropout.forward(ones) == ones);
}

TEST_CASE("forward: wrong shapes and labels are named") {
    const Tensor<double> x({2, 3});
    test::check_error([&] { MaxPool<double>().forward(x); }, {"MaxPool", "[2, 3]"});
    test::check_error([&] { SquaredError<double>().forward(x, Tensor<double>({3, 2})); },
                      {"SquaredError", "[2, 3]", "[3, 2]"});
    test::check_error([&] { CrossEntropy<double>().forward(x, {0, 3}); }, {"label 3"});
    test::check_error([] { Flatten<double>().forward({}); }, {"Flatten"});
}
