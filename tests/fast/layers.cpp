#include <glassnet/models/sequential.hpp>

#include "sweep.hpp"

using namespace glassnet;
using namespace glassnet::test;

namespace {

template <class Layer>
void check_layer(Layer plain, const Tensor<float>& x, Random& random, const fast::Training& path) {
    INFO("input ", to_string(x.shape));
    constexpr bool learns = requires { plain.tensors(); };
    if constexpr (learns) randomise_with_gradients(plain.tensors(), random);
    auto quick = path.adopt(plain);
    static_assert(!std::is_same_v<decltype(quick), Layer>);
    const Tensor<float> y = plain.forward(x), dy = random_tensor(y.shape, random);
    CHECK(relative_error(quick.forward(x), y) < 1e-5);
    CHECK(relative_error(Tensor<float>(quick.backward(x, dy)), plain.backward(x, dy)) < 1e-5);
    if constexpr (learns) check_same_tensors(quick.tensors(), plain.tensors(), 1e-5);
}

Window any_window(Random& random, const Shape& x) {
    Window window{1 + random.below(5), 1 + random.below(5), 1 + random.below(3),
                  either_padding(random)};
    if (random.chance(0.4)) window.padding = Padding::none;
    if (window.height > x[1] || window.width > x[2]) window.padding = Padding::same;
    return window;
}

template <class Path>
Sequential<Path> network_of_layers_and_blocks(const Path& path) {
    Sequential<Path> network(1, path);
    network.add(Conv2d<float>(3, 4));
    network.add(ReLU<float>());
    network.add(Plain<float>::Stem(Conv2d<float>(4, 8, {}, Bias::without), 1e-5));
    network.add(InvertedResidual<float>({8, 8}));
    network.add(GlobalAveragePool<float>());
    network.add(Dense<float>(8, 3));
    return network;
}

}  // namespace

TEST_CASE("fast convolutions equal the plain ones for any window") {
    sweep(32, [](Random& random, const fast::Training& path) {
        const int in = 1 + random.below(12), out = 1 + random.below(26);
        const auto x = random_tensor(awkward_shape(random, in), random);
        const Bias bias = random.chance(0.5) ? Bias::with : Bias::without;
        check_layer(Conv2d<float>(in, out, any_window(random, x.shape), bias), x, random, path);
        check_layer(Pointwise<float>(in, out), x, random, path);
        check_layer(Depthwise<float>(in, any_window(random, x.shape)), x, random, path);
        check_layer(Depthwise<float>(in, {3, 3, 1 + random.below(2), either_padding(random)}), x,
                    random, path);
    });
}

TEST_CASE("the fast dense layer equals the plain one, on few examples and on maps") {
    sweep(16, [](Random& random, const fast::Training& path) {
        const int in = 1 + random.below(150), out = 1 + random.below(110);
        const int examples = 1 + random.below(random.chance(0.3) ? 500 : 70);
        check_layer(Dense<float>(in, out), random_tensor({examples, in}, random), random, path);
        check_layer(Dense<float>(9, out), random_tensor({2, 13, 11, 9}, random), random, path);
    });
}

TEST_CASE("fast rectifiers and pools equal the plain ones, at bends and ties too") {
    sweep(24, [](Random& random, const fast::Training& path) {
        auto x = random_tensor(awkward_shape(random, 1 + random.below(35)), random, 4);
        for (float& value : x.values) value = std::round(value);
        check_layer(ReLU<float>(), x, random, path);
        check_layer(ReLU6<float>(), x, random, path);
        check_layer(MaxPool<float>(any_window(random, x.shape)), x, random, path);
        check_layer(GlobalAveragePool<float>(), x, random, path);
    });
}

TEST_CASE("fast batch norm equals the plain one") {
    sweep(16, [](Random& random, const fast::Training& path) {
        const auto x = random_tensor({6 + random.below(900), 1 + random.below(40)}, random, 3);
        const auto dy = random_tensor(x.shape, random);
        BatchNorm<float> plain(x.channels());
        plain.frozen = random.chance(0.3);
        randomise_with_gradients(plain.tensors(), random);
        auto quick = path.adopt(plain);
        BatchNorm<float>::Saved saved;
        fast::TrainingNorm::Saved quick_saved;
        CHECK(relative_error(quick.forward(x), plain.forward(x)) < 1e-5);
        CHECK(relative_error(quick.forward(x, quick_saved), plain.forward(x, saved)) < 1e-5);
        CHECK(relative_error(quick.backward(quick_saved, dy), plain.backward(saved, dy)) < 1e-5);
        check_same_tensors(quick.tensors(), plain.tensors(), 1e-5);
    });
}

TEST_CASE("a Sequential of layers and blocks is the same on the fast path") {
    Random random(1);
    const auto x = random_tensor({2, 5, 4, 3}, random), dy = random_tensor({2, 3}, random);
    fast::Training path({1});
    path.input_gradient = false;
    auto plain = network_of_layers_and_blocks(Plain<float>());
    auto quick = network_of_layers_and_blocks(path);
    Sequential<>::Saved saved, quick_saved;
    CHECK(relative_error(quick.forward(x), plain.forward(x)) < 1e-5);
    CHECK(relative_error(quick.forward(x, quick_saved), plain.forward(x, saved)) < 1e-5);
    plain.backward(saved, dy);
    quick.backward(quick_saved, dy);
    CHECK(relative_error(*quick.tensors()[0].grad, *plain.tensors()[0].grad) < 1e-4);
}

TEST_CASE("fast Adam follows plain Adam") {
    sweep(4, [](Random& random, const fast::Training& path) {
        Dense<float> plain(131, 67);
        randomise_with_gradients(plain.tensors(), random);
        Dense<float> quick = plain;
        const AdamOptions options{.weight_decay = 0.01, .decoupled_decay = 0.1};
        Adam<float> expected(plain.tensors(), 0.01, options);
        fast::Adam found(path, quick.tensors(), 0.01, options);
        for (int step = 0; step < 5; ++step) {
            quick.weight.grad = plain.weight.grad = random_tensor(plain.weight.grad.shape, random);
            expected.step();
            found.step();
        }
        check_same_tensors(quick.tensors(), plain.tensors(), 1e-6);
    });
}

TEST_CASE("a layer that inherits from ours keeps its own passes") {
    struct Leaky : ReLU<float> {};
    CHECK(std::is_same_v<decltype(fast::Training({1}).adopt(Leaky())), Leaky>);
}
