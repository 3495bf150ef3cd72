// Chapter 7's printed figures.
#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <vector>

#include <glassnet/learn/metrics.hpp>
#include <glassnet/learn/nearest_neighbours.hpp>
#include <glassnet/learn/softmax_layer.hpp>
#include <glassnet/learn/unit_length.hpp>

#include "../../examples/support/handbook_fixtures.hpp"

using namespace glassnet;

namespace {

const handbook::Fingerprints& chapter7() {
    static const handbook::Fingerprints fixture;
    return fixture;
}

double layer_accuracy(const Dense<float>& layer, const handbook::ExampleSet& set) {
    const handbook::ExampleSet scores = {Softmax<float>().forward(layer.forward(set.x)), {}};
    std::vector<Decision> answers(set.labels.size());
    for (int n = 0; n < scores.size(); ++n) answers[n] = judge(scores.row(n), set.labels[n]);
    return top_k(answers, 1);
}

}  // namespace

TEST_CASE("handbook 7.3: the five nearest neighbours and their vote") {
    const handbook::Fingerprints& book = chapter7();
    const NearestNeighbours learner{book.five.x, book.five.labels, 2};
    const std::vector<Neighbour> found = learner.nearest(book.probe.values);
    const std::vector<Neighbour> printed = {{1, .691}, {4, .689}, {0, .686}, {2, .682}, {3, .672}};
    REQUIRE(found.size() == 5);
    for (int i = 0; i < 5; ++i) {
        CHECK(found[i].example == printed[i].example);
        CHECK(std::abs(found[i].similarity - printed[i].similarity) <= 5e-4);
    }
    CHECK(learner.vote(book.probe.values) == std::vector<float>{1, 0});

    int right = 0;
    const NearestNeighbours of_thirty{book.train.x, book.train.labels, 2};
    for (int n = 0; n < 80; ++n) {
        right += judge(of_thirty.vote(book.test.row(n)), book.test.labels[n]).rank == 0;
    }
    CHECK(right == 70);
}

TEST_CASE("handbook 7.3: leave-one-out accuracy" * doctest::test_suite("slow")) {
    const std::array<std::array<long, 7>, 2> printed = {
        {{0, 75, 83, 88, 81, 87, 88}, {0, 0, 0, 80, 84, 89, 88}}};
    auto set = chapter7().left_out.begin();
    for (int size = 0; size < 7; ++size) {
        for (const int k : {1, 5}) {
            double sum = 0;
            for (int run = 0; run < 4; ++run, ++set) {
                sum += *NearestNeighbours{set->x, set->labels, 2, k}.leave_one_out();
            }
            CHECK(std::lround(25 * sum) == printed[k / 5][size]);
        }
    }
}

TEST_CASE("handbook 7.3: no examples, one example and a fingerprint of zeros") {
    const std::vector<float> x = {1, 0};
    CHECK(NearestNeighbours{{}, {}, 4}.vote(x) == std::vector<float>(4, 0.25F));
    CHECK(!NearestNeighbours{{{1, 2}, x}, {0}, 2}.leave_one_out());
    CHECK(unit_length(Tensor<float>({2, 2}, {0, 0, 3, 4})).values ==
          std::vector<float>{0, 0, 0.6F, 0.8F});
}

TEST_CASE("handbook 7.4: the softmax layer's start") {
    const Dense<float> layer = untrained_softmax_layer(1280, 2);
    const std::array<double, 4> states = {1282168116, 642666240, 1164563200, 2119763712};
    for (int i = 0; i < 4; ++i) {
        CHECK(layer.weight.value[i] == static_cast<float>(0.01 * (states[i] / 0x1p31 - 0.5)));
    }
    CHECK(count_parameters(tensors_of(layer)) == 2562);
}

TEST_CASE("handbook 7.4 and 7.6: its losses, and the shortcut" * doctest::test_suite("slow")) {
    const handbook::Fingerprints& book = chapter7();
    const SoftmaxLayerFit fit = fit_softmax_layer(book.train.x, book.train.labels, 2);
    CHECK(std::abs(fit.losses.front() - 0.69300) <= 5e-6);
    CHECK(std::abs(fit.losses.back() - 0.01180) <= 5e-6);
    CHECK(layer_accuracy(fit.layer, book.test) == 1);

    const Dense<float> misled = fit_softmax_layer(book.biased.x, book.biased.labels, 2).layer;
    CHECK(layer_accuracy(misled, book.biased) == 1);
    CHECK(layer_accuracy(misled, book.fair) == 0.5);
    CHECK(layer_accuracy(misled, book.swapped) == 0);
}

TEST_CASE("a rare class pulls as hard as a common one") {
    // Nothing tells the examples apart, so only the classes' weights decide the scores.
    const Tensor<float> x = Tensor<float>::filled({10, 1}, 1);
    const Dense<float> layer = fit_softmax_layer(x, {0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 2).layer;
    CHECK(Softmax<float>().forward(layer.forward(x))(0, 1) == doctest::Approx(0.5).epsilon(0.01));
}

TEST_CASE("metrics, on answers that can be counted by hand") {
    const std::vector<float> scores = {0.5F, 0.25F, 0.25F, 0};
    const std::vector<Decision> answers = {judge(scores, 0), judge(scores, 0), judge(scores, 0),
                                           judge(scores, 1), judge(scores, 2)};
    CHECK(top_k(answers, 1) == 0.6);
    CHECK(top_k(answers, 2) == 0.8);  // of two equal scores, the lower class comes first
    CHECK(log_loss(answers) == doctest::Approx(7 * std::log(2) / 5));
    const ConfusionMatrix matrix(answers, 4);
    CHECK(matrix(1, 0) == 1);
    CHECK(matrix(0, 1) == 0);
    CHECK(matrix.precision(0) == 0.6);
    CHECK(matrix.mean_recall() == doctest::Approx(1.0 / 3));  // class 3 has no pictures
    CHECK_THROWS_AS(judge(scores, 4), Error);
}
