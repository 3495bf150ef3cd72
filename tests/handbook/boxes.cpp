// What tests/detect leaves of chapter 6.
#include <glassnet/detect/score_limit.hpp>

#include "printed.hpp"

using namespace glassnet;
using namespace glassnet::test;

TEST_CASE("6.3: how well the survivors fit") {
    const auto kept = suppress(handbook::raw_boxes(), handbook_rule);
    const auto truths = handbook::vehicles();
    CHECK(printed(iou(kept.at(0).box, truths[2].box), 2) == 0.67);
    CHECK(printed(iou(kept.at(1).box, truths[1].box), 2) == 0.58);
    CHECK(printed(iou(kept.at(4).box, truths[0].box), 2) == 0.84);
}

TEST_CASE("6.4: at 0.5, 25 of 67 small objects are found, and 125 of 133 large ones") {
    const handbook::Survey survey;
    CHECK(precision_recall_at(survey.on_small, 67, 0.5F).correct == 25);
    CHECK(precision_recall_at(survey.on_large, 133, 0.5F).correct == 125);
    const PrecisionRecall all = precision_recall_at(survey.all, 200, 0.5F);
    CHECK(all.shown == 173);
    CHECK(all.recall() == 0.75);
    CHECK(precision_recall_at({{0.5F, true}}, 1, 0.5F).shown == 1);
    CHECK(precision_recall_at({{0.5F, false}}, 1, 0.6F).precision() == 1);
}
