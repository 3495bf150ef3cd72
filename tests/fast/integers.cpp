#include <glassnet/models/mobilenet_v2.hpp>

#include "sweep.hpp"

using namespace glassnet;
using namespace glassnet::test;

TEST_CASE("integer blocks are close to the plain ones") {
    sweep(32, [](Random& random, const fast::Training& path) {
        const int in = random.chance(0.5) ? 8 * (1 + random.below(7)) : 2 + random.below(30);
        const int out = random.chance(0.4) ? in : 1 + random.below(70);
        InvertedResidual<float> block(
            {in, out, 1 + random.below(4), 1 + random.below(2), either_padding(random)});
        Dense<float> dense(in, out);
        randomise(block.tensors(), random);
        randomise(dense.tensors(), random);
        const auto x = random_tensor(awkward_shape(random, in), random, 2);
        INFO("input ", to_string(x.shape));
        const fast::Inference integers = with_integers(path);
        fast::Map tap;
        const Tensor<float> y = block.forward(x);
        CHECK(relative_error(Tensor<float>(integers.adopt(block).forward(x)), y) < 2e-3);
        CHECK(relative_error(Tensor<float>(integers.adopt(block).forward(x, &tap)), y) < 2e-3);
        CHECK(relative_error(integers.adopt(dense).forward(x), dense.forward(x)) < 1e-3);
    });
}

TEST_CASE("no weights and no input overflow an integer sum") {
    for (const fast::Training& path : every_target(1)) {
        for (const int in : {2, 8, 10, 96, 1280, 16384}) {
            for (const float size : {1e-12F, 0.37F, 1e12F}) {
                INFO(in, " inputs of size ", size, " on ", describe(path));
                // Every product of output 0 is as large as it can be, and of output 1 as small.
                Dense<float> dense(in, 3);
                Tensor<float> x({1, in});
                for (int i = 0; i < in; ++i) {
                    x[i] = i % 3 == 0 ? -size : size;
                    dense.weight.value(0, i) = x[i];
                    dense.weight.value(1, i) = -x[i];
                }
                const Tensor<float> y = with_integers(path).adopt(dense).forward(x);
                const double exact = double{size} * size * in, rounding = 1e-3 + in / 4e5;
                CHECK(std::fabs(y[0] / exact - 1) < rounding);
                CHECK(std::fabs(y[1] / exact + 1) < rounding);
                CHECK(y[2] == 0);
                CHECK(with_integers(path).adopt(dense).forward(Tensor<float>(x.shape))[0] == 0);
            }
        }
    }
}

TEST_CASE("the integer network is close to the plain one, and the same on any threads") {
    Random random(8);
    MobileNetV2<> plain(7, {.width = 0.75, .padding = Padding::same});
    randomise(plain.tensors(), random);
    const auto x = random_tensor({1, 61, 47, 3}, random);
    const Tensor<float> expected = plain.forward(x);
    const auto alone = every_target(1), together = every_target(3);
    for (std::size_t i = 0; i < alone.size(); ++i) {
        INFO(describe(alone[i]));
        const Tensor<float> found =
            MobileNetV2<fast::Inference>(plain, with_integers(alone[i])).forward(x);
        CHECK(relative_error(found, expected) < 1e-2);
        CHECK(relative_error(found, expected) > 1e-5);  // or it ran on floats
        CHECK(MobileNetV2<fast::Inference>(plain, with_integers(together[i])).forward(x) == found);
    }
}

TEST_CASE("training refuses integers") {
    CHECK_THROWS_WITH_AS(fast::Training({1, Precision::int16}), doctest::Contains("fp32"), Error);
}
