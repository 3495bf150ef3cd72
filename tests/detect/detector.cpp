#include <glassnet/detector.hpp>
#include <glassnet/learn/start_detector.hpp>
#include <glassnet/models/ssdlite_summary.hpp>

#include "../support/errors.hpp"
#include "../support/mutation.hpp"
#include "../support/temporary_folder.hpp"
#include "fixtures.hpp"
#include "models.hpp"

using namespace glassnet;

namespace {

Image noise_picture(int width, int height) {
    Image image(width, height);
    Random random(2);
    for (std::uint8_t& value : image.pixels) value = static_cast<std::uint8_t>(random.below(256));
    return image;
}

}  // namespace

TEST_CASE("boxes come in the picture's pixels, and names stay right past COCO's id gaps") {
    const std::vector<std::string> labels = test::coco_labels();
    REQUIRE(labels.size() == 90);
    for (const int gap : {12, 26, 29, 30, 45, 66, 68, 69, 71, 83}) CHECK(labels[gap - 1].empty());
    for (const auto& [id, name] : {std::pair{1, "person"}, {13, "stop sign"}, {90, "toothbrush"}}) {
        const PlainDetector detector(test::scripted_detector(labels, id));
        const std::vector<Detection> found = detector.detect(Image(800, 200));
        REQUIRE(found.size() == 1);
        CHECK(found[0].id == id);
        CHECK(found[0].label == name);
        CHECK(found[0].score == doctest::Approx(0.75));
        test::check_box(found[0].box, {100, 50, 400, 100}, 1e-3);
        CHECK(detector.detect(Image(1, 1), {.min_score = 0.8F}).empty());
    }
}

TEST_CASE("a detector's file keeps its weights, anchors, labels and preprocessing") {
    AnchorConfig anchors{ssd_anchor_levels(0.07, 0.6), {8, 9, 4, 3}};
    anchors.levels[0].push_back({0.03, 1.5});
    const DetectorModel model = test::random_detector({"ball", "", "แมว \"1\""}, anchors);
    const test::TemporaryFolder folder;
    save_model(folder / "model", model);

    const DetectorModel loaded = load_detector_model(folder / "model");
    CHECK(loaded.network.anchor_config == anchors);
    CHECK(loaded.network.backbone.config == model.network.backbone.config);
    CHECK(loaded.labels == model.labels);
    CHECK(loaded.origin == "a test");
    const Image picture = noise_picture(70, 50);
    const std::vector<Detection> found = PlainDetector(model).detect(picture);
    CHECK(found.size() > 5);
    CHECK(PlainDetector::load(folder / "model").detect(picture) == found);
    CHECK(PlainDetector::load_from_memory(read_file(folder / "model")).detect(picture) == found);
}

TEST_CASE("a model of the wrong kind says what to do") {
    const test::TemporaryFolder folder;
    save_model(folder / "a", ClassifierModel{MobileNetV2<>(1, {.width = 0.1}), {}, {"cat"}, ""});
    save_model(folder / "b", test::random_detector({"cat"}));
    test::check_error([&] { PlainDetector::load(folder / "a"); },
                      {"a classifier", "glassnet classify"});
    test::check_error([&] { load_classifier_model(folder / "b"); },
                      {"a detector", "glassnet detect"});
}

TEST_CASE("a detector whose parts do not fit is refused") {
    const DetectorModel good = test::random_detector({"ball"});
    const auto load_with = [&](const std::string& key, const std::string& value) {
        Metadata metadata = describe(good);
        metadata[key] = value;
        PlainDetector::load_from_memory(to_safetensors(tensors_of(good.network), metadata));
    };
    test::check_error([&] { load_with("labels", R"(["a","b"])"); }, {"class_heads.0.dense.weight"});
    test::check_error([&] { load_with("labels", R"([""])"); }, {"no class has a name"});
    test::check_error([&] { load_with("anchors", "{}"); }, {"anchors", "code_scales"});
    test::check_error([&] { load_with("anchors", anchors_to_json({.coder = {0, 1, 1, 1}})); },
                      {"0.0001"});
    test::check_error([&] { load_with("preprocessing", preprocessing_to_json({})); },
                      {"whole picture"});

    DetectorModel bad = good;
    bad.labels = {"background", "ball"};
    test::check_error([&] { PlainDetector{bad}; }, {"1 classes", "2 labels"});
    bad = good;
    bad.network.class_heads[2].dense.bias.value[1] = std::nanf("");
    test::check_error([&] { PlainDetector(bad).detect(Image(8, 8)); }, {"NaN"});
}

TEST_CASE("mutated anchor settings are refused, or give finite anchors") {
    const int refused =
        test::count_refused_mutations(anchors_to_json({}), 3000, [](const std::string& text) {
            const Anchors anchors(anchors_from_json(parse_json(text)), 16, 16);
            CHECK(std::ranges::all_of(anchors.boxes, [](const Box& box) {
                return !box.empty() && is_finite(box.area());
            }));
        });
    CHECK(refused > 1000);
    CHECK(refused < 3000);
}

TEST_CASE("the COCO detector becomes a two-class one that still knows a cat") {
    const DetectorModel two =
        with_classes(test::scripted_detector(test::coco_labels(), 17), {"ball", "cat"});
    const test::TemporaryFolder folder;
    save_model(folder / "two", two);
    const std::vector<Detection> found = PlainDetector::load(folder / "two").detect(Image(8, 8));
    REQUIRE(found.size() == 1);
    CHECK(found[0].id == 2);
    CHECK(found[0].label == "cat");
}

TEST_CASE("a detector made from a classifier sees the whole picture, in the classifier's colours") {
    const ClassifierModel classifier{MobileNetV2<>(1, {.width = 0.1}), {}, {"cat"}, ""};
    const DetectorModel model = detector_from_classifier(classifier, {"ball"}, 64, 32);
    CHECK(model.preprocessing.mean == classifier.preprocessing.mean);
    CHECK(model.preprocessing.width == 64);
    CHECK(PlainDetector(model).detect(noise_picture(20, 30)).empty());
}

TEST_CASE("the summary counts the published detector") {
    const Summary summary = summarise(SSDLite<>(90, {.padding = Padding::same}));
    CHECK(summary.parameters() == 4'500'543);
    // The paper's 0.8 billion multiply-adds are for 320 x 320.
    const auto at_320 = static_cast<double>(summarise(SSDLite<>(90), 320, 320).multiply_adds());
    CHECK(std::round(at_320 / 1e8) == 8);
    CHECK(summary.layers.back().output == Shape{1, 1, 1, 546});
}
