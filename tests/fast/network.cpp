#include <limits>
#include <thread>

#include <glassnet/models/mobilenet_v2.hpp>

#include "sweep.hpp"

using namespace glassnet;
using namespace glassnet::test;

namespace {

MobileNetV2<> random_network(Random& random, const BackboneConfig& config = {.width = 0.35}) {
    MobileNetV2<> network(7, config);
    randomise(network.tensors(), random);
    return network;
}

/// One training pass. Returns the logits and the pictures' gradient, and leaves the others.
template <class Path>
std::vector<Tensor<float>> both_passes(MobileNetV2<Path>& network, const Tensor<float>& x,
                                       const Tensor<float>& dy) {
    typename MobileNetV2<Path>::Saved saved;
    const Tensor<float> logits = network.forward(x, saved);
    return {logits, network.backward(saved, dy)};
}

}  // namespace

TEST_CASE("the fast network equals the plain one at any width, size and padding") {
    for (const double width : {0.35, 0.5, 0.75, 1.0, 1.4}) {
        Random random(static_cast<int>(100 * width));
        const MobileNetV2<> plain = random_network(random, {width, either_padding(random)});
        const int longest = width < 0.6 ? 110 : 50;
        const auto x = random_tensor(
            {1 + random.below(2), 1 + random.below(longest), 1 + random.below(longest), 3}, random);
        const Tensor<float> expected = plain.forward(x);
        for (const fast::Training& path : every_target(1 + random.below(5))) {
            INFO("width ", width, ", input ", to_string(x.shape), " on ", describe(path));
            const MobileNetV2<fast::Inference> quick(plain, fast::Inference(path));
            CHECK(relative_error(quick.forward(x), expected) < 2e-5);
        }
    }
}

TEST_CASE("the fast network has the plain one's gradients, with any number of parts frozen") {
    for (const int frozen_parts : {0, 14, Backbone<>::part_count}) {
        Random random(3);
        MobileNetV2<> start = random_network(random);
        start.backbone.frozen_parts = frozen_parts;
        // Far from ReLU6's bends, no value falls on different sides in the two paths.
        for (BatchNorm<float>* norm : start.backbone.norms()) {
            for (float& gamma : norm->gamma.value.values) gamma *= 0.25F;
            for (float& beta : norm->beta.value.values) beta += 3;
        }
        for (const auto& tensor : start.tensors()) {
            if (tensor.grad) *tensor.grad = random_tensor(tensor.grad->shape, random, 0.1);
        }
        const auto x = random_tensor({3, 45, 64, 3}, random), dy = random_tensor({3, 7}, random);
        MobileNetV2<> plain = start;
        const auto expected = both_passes(plain, x, dy);
        INFO(frozen_parts, " parts frozen");
        MobileNetV2<fast::Training> quick(start, fast::Training({2}));
        const auto found = both_passes(quick, x, dy);
        CHECK(relative_error(found[0], expected[0]) < 1e-4);
        CHECK(relative_error(found[1], expected[1]) < 5e-3);
        check_same_tensors(quick.tensors(), plain.tensors(), 5e-3);
    }
}

TEST_CASE("no thread count changes a bit") {
    Random random(4);
    const MobileNetV2<> plain = random_network(random);
    const auto x = random_tensor({5, 64, 57, 3}, random), dy = random_tensor({5, 7}, random);
    const auto one_picture = random_tensor({1, 130, 97, 3}, random);
    MobileNetV2<fast::Training> alone(plain, fast::Training({1}));
    const auto expected = both_passes(alone, x, dy);
    for (const int threads : {2, 7}) {
        MobileNetV2<fast::Training> together(plain, fast::Training({threads}));
        CHECK(both_passes(together, x, dy) == expected);
        check_same_tensors(together.tensors(), alone.tensors(), 0);
        CHECK(together.forward(one_picture) == alone.forward(one_picture));
    }
}

TEST_CASE("eight threads share one const network") {
    Random random(5);
    const MobileNetV2<fast::Inference> network(random_network(random), fast::Inference({3}));
    std::vector<Tensor<float>> pictures, expected, found(8);
    for (int i = 0; i < 8; ++i) {
        pictures.push_back(random_tensor({1, 40 + 5 * i, 64, 3}, random));
        expected.push_back(network.forward(pictures.back()));
    }
    std::vector<std::thread> users;
    users.reserve(8);
    for (int i = 0; i < 8; ++i) {
        users.emplace_back([&, i] {
            for (int round = 0; round < 4; ++round) found[i] = network.forward(pictures[i]);
        });
    }
    for (std::thread& user : users) user.join();
    CHECK(found == expected);
}

TEST_CASE("a NaN reaches the logits, where training can see it") {
    Random random(6);
    const MobileNetV2<> plain = random_network(random);
    auto x = random_tensor({2, 32, 32, 3}, random);
    x(0, 9, 9, 1) = std::numeric_limits<float>::quiet_NaN();
    for (const fast::Training& path : every_target(1)) {
        MobileNetV2<fast::Training> quick(plain, path);
        MobileNetV2<fast::Training>::Saved saved;
        CHECK(std::isnan(quick.forward(x)[0]));
        CHECK(std::isnan(quick.forward(x, saved)[0]));
    }
}

TEST_CASE("without the weights' gradients, the pictures' is the same") {
    Random random(9);
    MobileNetV2<> plain = random_network(random);
    for (BatchNorm<float>* norm : plain.backbone.norms()) norm->frozen = random.chance(0.5);
    const auto x = random_tensor({2, 33, 40, 3}, random), dy = random_tensor({2, 7}, random);
    fast::Training path({1});
    MobileNetV2<fast::Training> with(plain, path);
    path.weight_gradients = false;
    MobileNetV2<fast::Training> without(plain, path);
    CHECK(both_passes(without, x, dy) == both_passes(with, x, dy));
}

TEST_CASE("without the pictures' gradient, the weights' are the same") {
    Random random(7);
    const MobileNetV2<> plain = random_network(random);
    const auto x = random_tensor({2, 33, 40, 3}, random), dy = random_tensor({2, 7}, random);
    fast::Training path({1});
    MobileNetV2<fast::Training> with(plain, path);
    path.input_gradient = false;
    MobileNetV2<fast::Training> without(plain, path);
    CHECK(both_passes(with, x, dy)[1].shape == x.shape);
    CHECK(both_passes(without, x, dy)[1].size() == 0);
    check_same_tensors(without.tensors(), with.tensors(), 0);
}
