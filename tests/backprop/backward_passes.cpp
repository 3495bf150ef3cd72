// Every backward pass, against finite differences in double.
#include <doctest/doctest.h>

#include <glassnet/explain/gradient_check.hpp>
#include <glassnet/layers/flatten.hpp>
#include <glassnet/layers/max_pool.hpp>
#include <glassnet/layers/relu.hpp>
#include <glassnet/layers/sigmoid.hpp>
#include <glassnet/layers/tanh.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/losses/squared_error.hpp>
#include <glassnet/models/mobilenet_v2.hpp>

#include "../support/tensors.hpp"
#include "reports.hpp"

using namespace glassnet;

namespace {

template <class Layer>
void check_backward(Layer layer, const Shape& input, const GradientCheckOptions& options = {}) {
    Random random(input.count());
    if constexpr (requires { layer.tensors(); }) test::randomise(layer.tensors(), random);
    INFO(layer_name(layer), " on ", to_string(input));
    test::check_passes(
        check_gradients(layer, test::random_tensor<double>(input, random, 3), options));
}

/// Hands on a part's tap, so that the loss depends on both of its outputs.
template <class Part>
struct Tapped {
    Part part;

    struct Saved {
        typename Part::Saved part;
        Shape output, tap;
    };

    Tensor<double> forward(const Tensor<double>& x) const { return part.forward(x); }

    Tensor<double> forward(const Tensor<double>& x, Saved& saved) {
        Tensor<double> tap;
        Tensor<double> y = part.forward(x, saved.part, &tap);
        saved.output = y.shape;
        saved.tap = tap.shape;
        y.values.insert(y.values.end(), tap.values.begin(), tap.values.end());
        return {{y.size()}, y.values};
    }

    Tensor<double> backward(const Saved& saved, const Tensor<double>& both) {
        const auto middle = both.values.begin() + saved.output.count();
        const Tensor<double> dtap(saved.tap, {middle, both.values.end()});
        return part.backward(saved.part, {saved.output, {both.values.begin(), middle}}, &dtap);
    }

    NamedTensors<double> tensors() { return part.tensors(); }
};

}  // namespace

TEST_CASE("backward: activations, dropout and flatten") {
    const Shape shape = {2, 3, 4, 5};
    check_backward(Sigmoid<double>(), shape);
    check_backward(Tanh<double>(), shape);
    check_backward(ReLU<double>(), shape);
    check_backward(ReLU6<double>(), shape);
    check_backward(Softmax<double>(), shape);
    check_backward(Dropout<double>(0.4), shape);
    check_backward(Flatten<double>(), shape);
    check_backward(GlobalAveragePool<double>(), shape);
}

TEST_CASE("backward: dense and pointwise") {
    check_backward(Dense<double>(5, 3), {4, 5});
    check_backward(Dense<double>(1, 1), {1, 1});
    check_backward(Dense<double>(4, 4), {2, 3, 2, 4});
    check_backward(Pointwise<double>(3, 7), {2, 3, 4, 3});
}

TEST_CASE("backward: sliding windows at every stride, padding and parity") {
    for (const Padding padding : {Padding::symmetric, Padding::same, Padding::none})
        for (const int stride : {1, 2, 3})
            for (const auto& [height, width] : {std::pair{1, 1}, {2, 2}, {3, 3}, {5, 2}})
                for (const Shape& input : {Shape{2, 5, 6, 2}, Shape{1, 6, 5, 2}}) {
                    const Window window = {height, width, stride, padding};
                    const GradientCheckOptions few = {.samples = 24};
                    check_backward(Conv2d<double>(2, 3, window), input, few);
                    check_backward(Depthwise<double>(2, window), input, few);
                    check_backward(MaxPool<double>(window), input, few);
                }
    check_backward(Conv2d<double>(2, 3, {}, Bias::without), {2, 4, 4, 2});
}

TEST_CASE("backward: batch norm with batch and frozen statistics") {
    for (const bool frozen : {false, true})
        for (const Shape& input : {Shape{3, 2, 3, 4}, Shape{2, 4}, Shape{1, 1, 1, 4}}) {
            BatchNorm<double> norm(4);
            norm.frozen = frozen;
            check_backward(norm, input);
        }
}

TEST_CASE("backward: losses") {
    Random random(1);
    const auto x = test::random_tensor<double>({4, 5}, random, 3);
    const std::vector<int> labels = {0, 4, 2, 2};
    test::check_passes(check_loss(CrossEntropy<double>(), x, labels));
    test::check_passes(check_loss(CrossEntropy<double>{.smoothing = 0.1}, x, labels));
    test::check_passes(
        check_loss(SquaredError<double>(), x, test::random_tensor<double>(x.shape, random)));
}

TEST_CASE("backward: convolution blocks") {
    for (const Activation last : {Activation::relu6, Activation::linear}) {
        check_backward(ConvBlock(Conv2d<double>(2, 3, {3, 3, 2}, Bias::without), 1e-5, last),
                       {2, 5, 4, 2});
        check_backward(ConvBlock(Depthwise<double>(3), 1e-3, last), {2, 3, 4, 3});
        check_backward(ConvBlock(Pointwise<double>(3, 4), 1e-5, last), {2, 3, 2, 3});
    }
}

TEST_CASE("backward: inverted residuals, with and without shortcut, tap and frozen statistics") {
    for (const Padding padding : {Padding::symmetric, Padding::same})
        for (const int stride : {1, 2})
            for (const int expansion : {1, 3})
                for (const bool frozen : {false, true}) {
                    InvertedResidual<double> block({2, 2, expansion, stride, padding});
                    for (BatchNorm<double>* norm : block.norms()) norm->frozen = frozen;
                    check_backward(block, {2, 4, 5, 2}, {.samples = 20});
                    check_backward(Tapped<InvertedResidual<double>>{block}, {2, 5, 4, 2},
                                   {.samples = 20});
                }
}

TEST_CASE("backward: all of MobileNetV2" * doctest::test_suite("slow")) {
    const GradientCheckOptions one_each = {.samples = 1};
    MobileNetV2<Plain<double>> network(3, {.width = 0.1});
    SUBCASE("with batch statistics and dropout") {
        check_backward(network, {2, 33, 24, 3}, one_each);
    }
    SUBCASE("with frozen statistics, TensorFlow's padding and the tap") {
        Backbone<Plain<double>> backbone({.width = 0.1, .padding = Padding::same});
        for (BatchNorm<double>* norm : backbone.norms()) norm->frozen = true;
        check_backward(Tapped<Backbone<Plain<double>>>{backbone}, {1, 17, 20, 3}, one_each);
    }
    SUBCASE("with frozen parts") {
        network.backbone.frozen_parts = 16;
        check_backward(network, {4, 16, 16, 3}, {.samples = 1, .input = false});
    }
}

TEST_CASE(
    "a frozen backbone gives the same features in both modes, whatever else is in the batch") {
    Random random(5);
    Backbone<Plain<double>> backbone({.width = 0.1});
    test::randomise(backbone.tensors(), random);
    SUBCASE("by frozen statistics") {
        for (BatchNorm<double>* norm : backbone.norms()) norm->frozen = true;
    }
    SUBCASE("by frozen parts") { backbone.frozen_parts = backbone.part_count; }
    const auto batch = test::random_tensor<double>({2, 20, 20, 3}, random);
    const Tensor<double> first({1, 20, 20, 3}, {batch.values.begin(), batch.values.begin() + 1200});
    const Tensor<double> before = backbone.forward(first);

    Backbone<Plain<double>>::Saved saved;
    Tensor<double> in_training = backbone.forward(batch, saved);
    in_training.values.resize(before.values.size());
    CHECK(before != Tensor<double>(before.shape));
    CHECK(in_training.values == before.values);
    CHECK(backbone.forward(first) == before);
}

TEST_CASE("batch norm stays finite on one value, and leaves its statistics alone") {
    BatchNorm<double> norm(2);
    BatchNorm<double>::Saved saved;
    const Tensor<double> x({1, 1, 1, 2}, {3, -4});
    CHECK(norm.forward(x, saved) == BatchNorm<double>(2).forward(x));
    const Tensor<double> dx = norm.backward(saved, x);
    for (const double slope : dx.values) CHECK(is_finite(slope));
    CHECK(norm.running_mean.values == std::vector<double>{0, 0});
    CHECK(norm.running_variance.values == std::vector<double>{1, 1});
}
