#include <algorithm>
#include <fstream>

#include <glassnet/detect/coco_evaluation.hpp>

#include "../../examples/support/handbook_fixtures.hpp"
#include "../support/data.hpp"
#include "fixtures.hpp"

using namespace glassnet;

namespace {

template <class Value>
Value next_value(std::istream& in) {
    Value value{};
    REQUIRE(static_cast<bool>(in >> value));
    return value;
}

void check_against_pycocotools(const std::filesystem::path& file) {
    CAPTURE(file);
    std::ifstream in(file);
    CocoEvaluator evaluator;
    for (int pictures = next_value<int>(in); pictures > 0; --pictures) {
        std::vector<Truth> truths(next_value<int>(in));
        std::vector<Detection> detections(next_value<int>(in));
        for (Truth& t : truths) {
            in >> t.id >> t.box.x >> t.box.y >> t.box.w >> t.box.h >> t.crowd >> t.area.emplace();
        }
        for (Detection& d : detections) {
            in >> d.id >> d.box.x >> d.box.y >> d.box.w >> d.box.h >> d.score;
        }
        evaluator.add(truths, detections);
    }
    const CocoEvaluation result = evaluator.result();
    const auto expected = [&] { return doctest::Approx(next_value<double>(in)).epsilon(1e-12); };
    for (const auto figure : coco_figure_order) CHECK(result.figures.*figure == expected());
    for (const ClassEvaluation& one : result.classes) {
        CHECK(one.id == next_value<int>(in));
        CHECK(one.figures.ap == expected());
        for (const double precision : interpolate(one.curve)) CHECK(precision == expected());
    }
    CHECK((in >> std::ws).eof());
}

}  // namespace

TEST_CASE("the handbook's seven survivors are three correct and four wrong") {
    const std::vector<Truth> vehicles = handbook::vehicles();
    const auto shown = suppress(handbook::raw_boxes(), handbook_rule);
    using enum BoxVerdict;
    CHECK(judge(shown, vehicles) ==
          std::vector{correct, correct, wrong, wrong, correct, wrong, wrong});
    CHECK(std::round(100 * iou(shown[2].box, vehicles[0].box)) == 49);
}

TEST_CASE("precision, recall and AP are the handbook's") {
    const auto curve = precision_recall_curve(handbook::Survey().all, 200);
    REQUIRE(curve.size() == 280);
    const auto check = [&](float limit, int shown, int correct, int precision, int recall) {
        const auto point = std::find_if(curve.rbegin(), curve.rend(),
                                        [&](const PrecisionRecall& p) { return p.score >= limit; });
        CHECK(point->shown == shown);
        CHECK(point->correct == correct);
        CHECK(std::round(100 * point->precision()) == precision);
        CHECK(std::round(100 * point->recall()) == recall);
    };
    check(0.1F, 229, 160, 70, 80);
    check(0.3F, 199, 160, 80, 80);
    check(0.5F, 173, 150, 87, 75);
    check(0.7F, 99, 90, 91, 45);
    check(0.9F, 26, 26, 100, 13);
    CHECK(average_precision(curve) == doctest::Approx(0.747602).epsilon(1e-6));
    CHECK(std::round(1000 * average_precision(interpolate(curve))) == 751);
}

TEST_CASE("COCO's AP for right, wrong, right is (51 + 50 * 2/3) / 101") {
    const Box first{0, 0, 50, 50}, second{100, 0, 50, 50};
    CocoEvaluator evaluator;
    CHECK(evaluator.result().figures.ap == -1);
    evaluator.add({{1, first}, {1, second}},
                  {{1, "", 0.7F, second}, {1, "", 0.9F, first}, {1, "", 0.8F, {0, 99, 50, 50}}});
    evaluator.add({}, {{2, "a class without objects is left out", 0.9F, first}});
    const CocoFigures figures = evaluator.result().figures;
    CHECK(figures.ap == doctest::Approx(0.834983));
    CHECK(figures.ar1 == 0.5);
    CHECK(figures.ap_small == -1);

    evaluator.add({{3, first}}, {});  // a class that is never found scores 0
    CHECK(evaluator.result().figures.ap == doctest::Approx(0.834983 / 2));
}

TEST_CASE("the evaluator equals pycocotools on seeded cases full of ties and crowds") {
    const auto folder = test::reference_file("coco_evaluation");
    if (!folder) return;
    for (int seed = 0; seed < 20; ++seed) {
        check_against_pycocotools(*folder / ("synthetic_" + std::to_string(seed) + ".txt"));
    }
}

TEST_CASE("the evaluator equals pycocotools on COCO's own annotations") {
    const auto file = test::reference_file("coco_evaluation/val2017.txt");
    if (file) check_against_pycocotools(*file);
}
