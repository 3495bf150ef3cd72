#include "sweep.hpp"

using namespace glassnet;
using namespace glassnet::test;

namespace {

InvertedResidual<float> awkward_block(Random& random) {
    const int in = random.chance(0.5) ? 8 * (1 + random.below(7)) : 2 + random.below(30);
    const int out = random.chance(0.4) ? in : 1 + random.below(70);
    const int expansion = random.chance(0.2) ? 1 : 2 + random.below(3);
    InvertedResidual<float> block(
        {in, out, expansion, 1 + random.below(2), either_padding(random)});
    randomise_with_gradients(block.tensors(), random);
    return block;
}

int input_channels(const InvertedResidual<float>& block) {
    return (block.expand ? block.expand->conv : block.project.conv).weight.value.channels();
}

/// With two or three values to a channel, batch norm's true slopes are mostly rounding error.
bool enough_for_statistics(const Shape& map) { return map.rows() == 1 || map.rows() > 5; }

template <class Conv>
bool check_conv_block(ConvBlock<Conv> plain, int in, Random& random, const fast::Training& path) {
    randomise_with_gradients(plain.tensors(), random);
    plain.norm.frozen = random.chance(0.3);
    plain.activation = random.chance(0.2) ? Activation::linear : Activation::relu6;
    const auto x = random_tensor(awkward_shape(random, in), random, 2);
    INFO("input ", to_string(x.shape));
    CHECK(relative_error(Tensor<float>(fast::Inference(path).adopt(plain).forward(x)),
                         plain.forward(x)) < 1e-5);
    if (!enough_for_statistics(plain.conv.output_shape(x.shape))) return false;

    auto quick = path.adopt(plain);
    typename ConvBlock<Conv>::Saved saved;
    typename decltype(quick)::Saved quick_saved;
    const Tensor<float> y = plain.forward(x, saved);
    CHECK(relative_error(Tensor<float>(quick.forward(x, quick_saved)), y) < 1e-5);
    if (near_a_bend(saved.normalised)) return false;

    const auto dy = random_tensor(y.shape, random);
    CHECK(relative_error(Tensor<float>(quick.backward(quick_saved, dy)),
                         plain.backward(saved, dy)) < 1e-4);
    check_same_tensors(quick.tensors(), plain.tensors(), 1e-4);
    return true;
}

}  // namespace

TEST_CASE("a packed inverted residual equals the plain one") {
    sweep(48, [](Random& random, const fast::Training& path) {
        const InvertedResidual<float> plain = awkward_block(random);
        const auto x = random_tensor(awkward_shape(random, input_channels(plain)), random, 2);
        INFO("input ", to_string(x.shape));
        const fast::PackedBlock packed = fast::Inference(path).adopt(plain);
        Tensor<float> wide;
        const Tensor<float> y = plain.forward(x, &wide);
        CHECK(relative_error(Tensor<float>(packed.forward(x)), y) < 1e-5);

        fast::Map tap;
        CHECK(relative_error(Tensor<float>(packed.forward(x, &tap)), y) < 1e-5);
        CHECK(relative_error(Tensor<float>(tap), wide) < 1e-5);
    });
}

TEST_CASE("threads that take strips of a small map change no bit") {
    sweep(12, [](Random& random, const fast::Training& path) {
        const InvertedResidual<float> plain = awkward_block(random);
        const Shape shape{1, 41 + random.below(4), 1 + random.below(9), input_channels(plain)};
        const auto x = random_tensor(shape, random, 2);
        INFO("input ", to_string(x.shape));
        const auto on = [&](int threads) -> Tensor<float> {
            return fast::PackedBlock(fast::Engine({threads}, path.kernels()), plain).forward(x);
        };
        CHECK(relative_error(on(1), plain.forward(x)) < 1e-5);
        CHECK(on(2) == on(1));
        CHECK(on(3) == on(1));
    });
}

TEST_CASE("a fast inverted residual has the plain one's gradients") {
    int runs = 0, compared = 0;
    sweep(64, [&](Random& random, const fast::Training& path) {
        ++runs;
        InvertedResidual<float> plain = awkward_block(random);
        for (BatchNorm<float>* norm : plain.norms()) norm->frozen = random.chance(0.25);
        auto x = random_tensor(awkward_shape(random, input_channels(plain)), random, 2);
        for (float& value : x.values) value += 1;  // a mean that the expansion must take out
        INFO("input ", to_string(x.shape));
        const Shape output = plain.depthwise.conv.window.output(x.shape, 1);
        if (!enough_for_statistics(x.shape) || !enough_for_statistics(output)) return;
        const bool tapped = random.chance(0.3);

        fast::TrainingBlock quick = path.adopt(plain);
        InvertedResidual<float>::Saved saved;
        fast::TrainingBlock::Saved quick_saved;
        Tensor<float> wide;
        fast::Map tap;
        const Tensor<float> y = plain.forward(x, saved, &wide);
        CHECK(relative_error(Tensor<float>(quick.forward(x, quick_saved, tapped ? &tap : nullptr)),
                             y) < 1e-5);
        if (tapped) CHECK(relative_error(Tensor<float>(tap), wide) < 1e-5);
        if (near_a_bend(saved.expand.normalised) || near_a_bend(saved.depthwise.normalised)) return;

        ++compared;
        const auto dy = random_tensor(y.shape, random), dwide = random_tensor(wide.shape, random);
        const fast::Map dtap = path.keep(dwide);
        CHECK(
            relative_error(Tensor<float>(quick.backward(quick_saved, dy, tapped ? &dtap : nullptr)),
                           plain.backward(saved, dy, tapped ? &dwide : nullptr)) < 1e-4);
        check_same_tensors(quick.tensors(), plain.tensors(), 1e-4);
    });
    CHECK(compared > runs * 2 / 3);
}

TEST_CASE("fast convolution blocks equal the plain ones, in use and in training") {
    int runs = 0, compared = 0;
    sweep(24, [&](Random& random, const fast::Training& path) {
        runs += 3;
        const int in = 2 + random.below(40), out = 1 + random.below(60), few = 1 + random.below(4);
        const Window window{3, 3, 1 + random.below(2), either_padding(random)};
        const Conv2d<float> stem(few, out, window, Bias::without);
        compared += check_conv_block(ConvBlock(stem, 1e-3), few, random, path) ? 1 : 0;
        compared +=
            check_conv_block(ConvBlock(Pointwise<float>(in, out), 1e-3), in, random, path) ? 1 : 0;
        compared +=
            check_conv_block(ConvBlock(Depthwise<float>(in, window), 1e-3), in, random, path) ? 1
                                                                                              : 0;
    });
    CHECK(compared > runs * 2 / 3);
}

TEST_CASE("a large mean does not drown a small variance") {
    Random random(1);
    auto x = random_tensor({4, 20, 20, 5}, random, 0.01);
    for (float& value : x.values) value += 100;
    for (const fast::Training& path : every_target(2)) {
        BatchNorm<float> plain(5);
        auto quick = path.adopt(plain);
        BatchNorm<float>::Saved saved;
        fast::TrainingNorm::Saved quick_saved;
        CHECK(relative_error(quick.forward(x, quick_saved), plain.forward(x, saved)) < 1e-5);
    }
}

TEST_CASE("fast blocks name a shape mistake") {
    const InvertedResidual<float> plain({8, 8});
    const Tensor<float> x({1, 4, 4, 7});
    CHECK_THROWS_WITH_AS(fast::Inference({1}).adopt(plain).forward(x),
                         "InvertedResidual: expected shape [1, 4, 4, 8], got [1, 4, 4, 7]", Error);
    fast::TrainingBlock block = fast::Training({1}).adopt(plain);
    fast::TrainingBlock::Saved saved;
    CHECK_THROWS_AS(block.forward(x, saved), Error);
    CHECK_THROWS_AS(block.backward(saved, x), Error);
}
