#include <algorithm>

#include <glassnet/detect/multibox_loss.hpp>
#include <glassnet/explain/tensor_check.hpp>

#include "../support/errors.hpp"
#include "fixtures.hpp"

using namespace glassnet;

namespace {

Anchors anchors_at(const std::vector<Box>& boxes) {
    Anchors anchors({}, 1, 1);
    anchors.boxes = boxes;
    return anchors;
}

}  // namespace

TEST_CASE("an anchor takes its best truth from an IoU of a half") {
    const Anchors anchors =
        anchors_at({{0, 0, .5, .5}, {0, 0, .5, .25}, {0, 0, .5, .125}, {0, .125, .5, .5}});
    CHECK(match(anchors, {{1, {0, 0, .5, .5}}}) == std::vector{0, 0, background_anchor, 0});
    CHECK(match(anchors, {{1, {0, 0, .5, .5}}, {1, {0, .125, .5, .5}}}) ==
          std::vector{0, 0, background_anchor, 1});
    CHECK(match(anchors, {}) == std::vector(4, background_anchor));
}

TEST_CASE("every object gets an anchor of its own, and a tiny one gets the nearest") {
    const Anchors anchors({}, 300, 300);
    std::vector<Truth> truths;
    truths.reserve(40);
    for (int i = 0; i < 40; ++i) truths.push_back({1, {0.495 + 0.001 * i, 0.495, 0.01, 0.01}});
    const std::vector<int> matches = match(anchors, truths);
    for (int t = 0; t < 40; ++t) CHECK(std::count(matches.begin(), matches.end(), t) == 1);
    CHECK(matches[(9 * 19 + 9) * 3] == 0);  // the middle cell; the first truth wins the clash
}

TEST_CASE("anchors in a crowd are neither object nor background") {
    const Anchors anchors = anchors_at({{0, 0, .2, .2}, {.2, .2, .2, .2}, {.7, .7, .2, .2}});
    const std::vector<int> matches =
        match(anchors, {{1, {0, 0, .5, .5}, true}, {1, {0, 0, .2, .2}}});
    CHECK(matches == std::vector{1, ignored_anchor, background_anchor});
    CHECK(HardNegativeMining().choose(matches, {0, 9, 1}) == std::vector{0, 2});
}

TEST_CASE("mining takes the three hardest negatives for each positive, and at least three") {
    const std::vector<double> losses = {1, 9, 2, 8, 3, 7, 4, 6, 5, 0};
    std::vector<int> matches(10, background_anchor);
    CHECK(HardNegativeMining().choose(matches, losses) == std::vector{1, 3, 5});
    matches[1] = matches[9] = 0;
    CHECK(HardNegativeMining().choose(matches, losses) == std::vector{1, 9, 3, 5, 7, 8, 6, 4});
}

TEST_CASE("the multibox loss of a case worked by hand") {
    const MultiboxLoss<double> loss{Anchors({}, 300, 300), 0.999};
    Predictions<double> x = test::blank_predictions(2, 2, 300, 0.0);
    x.code(0, 1916)[0] = 0.5;
    x.code(0, 1916)[3] = -3;
    x.code(0, 5)[0] = 100;  // background has no box to get wrong
    x.logits(0, 1916)[2] = std::log(3.0);
    x.logits(1, 70)[1] = 1000;

    MultiboxLoss<double>::Saved saved;
    const double total = loss.forward(x, {{{2, loss.anchors.boxes[1916]}}, {}}, saved);
    // One positive and twice three negatives have 21 logits. A logit of 0 costs log 2.
    CHECK(saved.positives == 1);
    CHECK(saved.class_loss == doctest::Approx(19 * std::log(2.0) - std::log(0.75) + 1000));
    CHECK(saved.box_loss == doctest::Approx(0.125 + 2.5));
    CHECK(total == saved.class_loss + saved.box_loss);
}

TEST_CASE("the multibox loss passes the gradient check") {
    Random random(3);
    Predictions<double> x = test::random_predictions<double>(3, 2, 33, random), dx = x.zeros();
    const MultiboxLoss<double> loss{Anchors({}, 33, 33)};
    const std::vector<std::vector<Truth>> truths = {
        {{1, {.1, .1, .5, .6}}, {2, {.7, .2, .05, .1}}}, {}, {{2, {0, 0, 1, 1}}}};

    NamedTensors<double> tensors;
    for (int k = 0; k < 6; ++k) {
        tensors.emplace_back("codes", x.levels[k].codes).grad = &dx.levels[k].codes;
        tensors.emplace_back("logits", x.levels[k].logits).grad = &dx.levels[k].logits;
    }
    MultiboxLoss<double>::Saved saved;
    const auto forward = [&] { return loss.forward(x, truths, saved); };
    const auto backward = [&] {
        forward();
        const Predictions<double> slopes = loss.backward(x, saved);
        for (int k = 0; k < 6; ++k) {
            dx.levels[k].codes += slopes.levels[k].codes;
            dx.levels[k].logits += slopes.levels[k].logits;
        }
    };
    const GradientReport report = check_tensors(tensors, forward, backward, {.samples = 1000});
    CHECK_MESSAGE(report.passed(), to_string(report));
    CHECK(saved.positives > 3);
}

TEST_CASE("NaN at any one anchor shows in the loss") {
    const MultiboxLoss<float> loss{Anchors({}, 64, 64)};
    Predictions<float> x = test::blank_predictions(1, 2, 64, 0.0F);
    x.logits(0, 50)[1] = std::nanf("");
    MultiboxLoss<float>::Saved saved;
    CHECK(!is_finite(loss.forward(x, {{}}, saved)));
}

TEST_CASE("the loss refuses a box without area and a class that does not exist") {
    const MultiboxLoss<float> loss{Anchors({}, 32, 32)};
    const Predictions<float> x = test::blank_predictions(1, 2, 32, 0.0F);
    MultiboxLoss<float>::Saved saved;
    test::check_error([&] { loss.forward(x, {{{1, {.5, .5, 0, .1}}}}, saved); }, {"no area"});
    test::check_error([&] { loss.forward(x, {{{1, {.5, .5, -.1, -.1}}}}, saved); }, {"no area"});
    test::check_error([&] { loss.forward(x, {{{0, {0, 0, 1, 1}}}}, saved); }, {"from 1"});
    test::check_error([&] { loss.forward(x, {{{3, {0, 0, 1, 1}}}}, saved); }, {"id 3"});
    test::check_error([&] { loss.forward(x, {}, saved); }, {"each picture"});
}
