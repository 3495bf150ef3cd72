#include <algorithm>
#include <string>

#include <glassnet/detect/decode.hpp>

#include "../../examples/support/handbook_fixtures.hpp"
#include "../support/errors.hpp"
#include "fixtures.hpp"

using namespace glassnet;

namespace {

std::string survivors(float min_score) {
    DetectOptions options = handbook_rule;
    options.min_score = min_score;
    std::string list;
    for (const Detection& kept : suppress(handbook::raw_boxes(), options)) list += kept.label + " ";
    return list;
}

/// The published graph's way: every score, suppression in each class alone, then the best overall.
std::vector<Detection> decode_everything(const Predictions<float>& x, int n, const Anchors& anchors,
                                         const DetectOptions& options) {
    std::vector<std::vector<Detection>> groups(1 + x.classes());
    for (int a = 0; a < anchors.size(); ++a) {
        const std::span<const float> logits = x.logits(n, a);
        const float best = *std::max_element(logits.begin() + 1, logits.end());
        for (int id = 1; id <= x.classes(); ++id) {
            if (options.class_blind && logits[id] != best) continue;
            groups[options.class_blind ? 0 : id].push_back(
                {id, "thing", sigmoid(logits[id]), x.box(n, a, anchors)});
        }
    }
    std::vector<Detection> all;
    for (const auto& group : groups) {
        for (const Detection& kept : suppress(group, options)) all.push_back(kept);
    }
    sort_by_score(all);
    if (std::cmp_greater(all.size(), options.max_count)) all.resize(options.max_count);
    for (Detection& one : all) one.box = intersection(one.box, {0, 0, 1, 1});
    std::erase_if(all, [](const Detection& one) { return one.box.empty(); });
    return all;
}

}  // namespace

TEST_CASE("suppression leaves the handbook's survivors") {
    CHECK(survivors(0.3F) == "12 6 0 8 3 18 17 ");
    CHECK(survivors(0.5F) == "12 6 0 8 3 ");
    CHECK(survivors(0.2F) == "12 6 0 8 3 18 17 11 19 ");
}

TEST_CASE("only the class-blind rule lets one class suppress another") {
    const std::vector<Detection> rider = {{1, "person", 0.9F, {0, 0, 10, 10}},
                                          {2, "bicycle", 0.8F, {1, 0, 10, 10}}};
    CHECK(suppress(rider).size() == 2);
    CHECK(suppress(rider, {.class_blind = true}).size() == 1);
}

TEST_CASE("the score limit and the overlap limit act independently") {
    const std::vector<Detection> boxes = {{1, "", 0.9F, {0, 0, 30, 10}},
                                          {1, "", 0.8F, {10, 0, 30, 10}},  // IoU 0.5
                                          {1, "", 0.2F, {90, 0, 30, 10}}};
    CHECK(suppress(boxes, {.min_score = 0.1F, .max_overlap = 0.5F}).size() == 3);
    CHECK(suppress(boxes, {.min_score = 0.7F, .max_overlap = 0.5F}).size() == 2);
    CHECK(suppress(boxes, {.min_score = 0.1F, .max_overlap = 0.4F}) ==
          std::vector{boxes[0], boxes[2]});
    CHECK(suppress(boxes, {.min_score = 0.7F, .max_overlap = 0.4F}).size() == 1);
    test::check_error([&] { suppress(boxes, {.min_score = 30}); }, {"score", "0 to 1"});
    test::check_error([&] { suppress(boxes, {.max_overlap = -1}); }, {"overlap"});
    test::check_error([&] { suppress(boxes, {.max_count = 0}); }, {"at least 1"});
}

TEST_CASE("decoding only the best candidates gives what decoding all of them gives") {
    Random random(1);
    const Anchors anchors({}, 160, 160);
    Predictions<float> x = test::random_predictions(2, 8, 160, random);
    std::vector<float> logits(9 * anchors.size());  // no two alike: the order of a tie is free
    for (std::size_t i = 0; i < logits.size(); ++i) logits[i] = 5 - 0.002F * static_cast<float>(i);
    random.shuffle(logits);
    for (int a = 0; a < anchors.size(); ++a) std::copy_n(&logits[9 * a], 9, x.logits(1, a).begin());
    const std::vector<std::string> labels(8, "thing");
    for (const bool blind : {false, true})
        for (const float min_score : {0.0F, 0.3F, 0.99F})
            for (const float overlap : {0.0F, 0.6F})
                for (const int count : {5, 700}) {
                    const DetectOptions options{min_score, overlap, count, blind};
                    const auto found = decode(x, 1, anchors, labels, options);
                    CHECK(!found.empty());
                    CHECK(found == decode_everything(x, 1, anchors, options));
                }
}

TEST_CASE("a score that just meets the limit is kept, and the background never is") {
    const Anchors anchors({}, 64, 64);
    Predictions<float> x = test::blank_predictions(1, 1, 64, -50.0F);
    x.logits(0, 3)[0] = 30;
    for (const float logit : {-9.3F, -0.85F, 0.0F, 2.2F, 11.7F, 16.0F, 30.0F}) {
        x.logits(0, 7)[1] = logit;
        const auto found = decode(x, 0, anchors, {"ball"}, {.min_score = sigmoid(logit)});
        REQUIRE(found.size() == 1);
        CHECK(found[0].label == "ball");
    }
}

TEST_CASE("equal scores everywhere give the first anchors") {
    const Anchors anchors({}, 300, 300);
    const auto found =
        decode(test::blank_predictions(1, 3, 300, 0.0F), 0, anchors, {"a", "b", "c"});
    REQUIRE(found.size() == 100);
    CHECK(found[1].label == "b");
    CHECK(found[1].box == intersection(anchors.boxes[0], {0, 0, 1, 1}));
}

TEST_CASE("an unused id is never reported, and hides no real box") {
    const Anchors anchors({}, 64, 64);
    Predictions<float> x = test::blank_predictions(1, 3, 64, -9.0F);
    x.logits(0, 7)[2] = 5;
    x.logits(0, 7)[3] = 1;
    const auto found = decode(x, 0, anchors, {"first", "", "third"}, handbook_rule);
    REQUIRE(found.size() == 1);
    CHECK(found[0].id == 3);
    CHECK(found[0].label == "third");
    test::check_error([&] { decode(x, 0, anchors, {"one"}); }, {"3 classes", "1 labels"});
    test::check_error([&] { decode(x, 0, Anchors({}, 300, 300), {"a", "b", "c"}); }, {"1917"});
}
