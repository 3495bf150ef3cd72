#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include <glassnet/layers/initialise.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/models/mobilenet_v2.hpp>

#include "../support/tensors.hpp"

using namespace glassnet;

namespace {

void check_deviation(const Tensor<double>& w, double expected) {
    double squares = 0;
    for (const double value : w.values) squares += value * value;
    CHECK(std::sqrt(squares / w.size()) / expected == doctest::Approx(1).epsilon(0.01));
}

}  // namespace

TEST_CASE("initialisers draw with the published deviations") {
    Random random(1);
    Tensor<double> w({100, 3, 3, 20});
    fill_he(w, random);
    check_deviation(w, std::sqrt(2.0 / 180));
    fill_glorot(w, random);
    check_deviation(w, std::sqrt(2.0 / (180 + 900)));
    fill_normal(w, random, 0.09);
    check_deviation(w, 0.09);
    fill_truncated_normal(w, random, 0.09);
    check_deviation(w, 0.09 * 0.8796);
    CHECK(std::ranges::max(w.values) <= 0.18);
    CHECK(std::ranges::min(w.values) >= -0.18);
    CHECK(fan_out({32, 3, 3}) == 9);
}

TEST_CASE("initialise quietens the blocks that keep their channels, as all with a shortcut do") {
    Backbone<Plain<double>> backbone({.width = 0.75});
    initialise(backbone.tensors(), Random(1));
    for (int b = 0; b < backbone.block_count; ++b) {
        const bool quiet = backbone.blocks[b].adds_input || b == 3;  // 24 channels in and out
        CHECK(backbone.blocks[b].project.norm.gamma.value[0] == (quiet ? 0.1 : 1));
    }
}

TEST_CASE("initialise starts MobileNetV2 afresh, from the seed alone, with even guesses") {
    MobileNetV2<Plain<double>> fresh(10, {.width = 0.1});
    MobileNetV2<Plain<double>> used = fresh;
    Random random(1);
    test::randomise(used.tensors(), random);
    initialise(fresh.tensors(), Random(2));
    initialise(used.tensors(), Random(2));
    const auto x = test::random_tensor<double>({4, 16, 16, 3}, random);
    CHECK(used.forward(x) == fresh.forward(x));
    initialise(used.tensors(), Random(3));
    CHECK(used.forward(x) != fresh.forward(x));

    MobileNetV2<Plain<double>>::Saved saved;
    const double loss = CrossEntropy<double>().forward(fresh.forward(x, saved), {0, 1, 2, 3});
    CHECK(std::abs(loss - std::log(10)) < 0.3);
}
