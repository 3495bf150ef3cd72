// The expected values come from tests/reference/generate_tf_detectors.py.

#include <cmath>

#include <glassnet/detect/coco_evaluation.hpp>
#include <glassnet/detector.hpp>
#include <glassnet/io/image_file.hpp>
#include <glassnet/models/folded_norm.hpp>

#include "graphs.hpp"

using namespace glassnet;
using test::Conversion;

namespace {

nlohmann::json json_file(const std::filesystem::path& path) {
    return nlohmann::json::parse(read_file(path));
}

Box listed_box(const nlohmann::json& box) { return {box[0], box[1], box[2], box[3]}; }

double corner_distance(const Box& a, const Box& b) {
    return (std::max)({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.right() - b.right()),
                       std::abs(a.bottom() - b.bottom())});
}

/// One line for each picture.
std::vector<nlohmann::json> detect_with(const std::string& model, const std::string& pictures,
                                        const std::string& min_score) {
    const test::Outcome outcome = test::run_glassnet(
        {"detect", pictures, "--model", model, "--json", "--min-score", min_score});
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return outcome.json();
}

void check_same_detection(const nlohmann::json& ours, const nlohmann::json& theirs) {
    CHECK(ours["id"] == theirs["category_id"]);
    CHECK(std::abs(ours["score"].get<double>() - theirs["score"].get<double>()) < 1e-3);
    CHECK(corner_distance(listed_box(ours["box"]), listed_box(theirs["bbox"])) < 0.5);
}

struct PersonDetector : Conversion {
    test::MaybePath source = test::shared_data("checkpoints/person_ssdlite");
    test::MaybePath answers = test::reference_file("tensorflow/person.json");

    bool converted() const {
        if (source && answers) convert(*source, {"--labels", file_with("names.txt", "person\n")});
        return source && answers;
    }
};

/// Every anchor's box and scores on one photo, and the COCO detector's size and names.
void check_every_anchor(const std::string& file, const std::filesystem::path& expected) {
    const auto photo = test::shared_data("photos/astronaut.png");
    if (!photo) return;
    DetectorModel model = load_detector_model(file);
    CHECK(count_parameters(model.network.tensors()) == 4'500'543);
    CHECK(model.labels.at(11 - 1) == "fire hydrant");
    CHECK(model.labels.at(12 - 1).empty());
    CHECK(model.labels.at(13 - 1) == "stop sign");
    CHECK(model.labels.at(90 - 1) == "toothbrush");
    CHECK_FALSE(is_folded(model.network.class_heads[0].depthwise.norm));

    const Safetensors answers = Safetensors::read(expected);
    const auto boxes = answers.tensor<float>("boxes"), scores = answers.tensor<float>("scores");
    const Predictions<float> y =
        model.network.forward(preprocess(read_image(*photo), model.preprocessing));
    const Anchors anchors = model.anchors();
    REQUIRE(scores.shape == Shape{1917, 90});
    REQUIRE(Shape{y.anchors(), y.classes()} == scores.shape);
    double box_error = 0, score_error = 0;
    for (int a = 0; a < 1917; ++a) {
        const Box box = Box::from_corners(boxes(a, 1), boxes(a, 0), boxes(a, 3), boxes(a, 2));
        box_error = (std::max)(box_error, corner_distance(y.box(0, a, anchors), box));
        for (int c = 0; c < 90; ++c) {
            const double error = std::abs(sigmoid(y.logits(0, a)[c + 1]) - scores(a, c));
            score_error = (std::max)(score_error, error);
        }
    }
    MESSAGE(expected.stem().string(), ": corners within ", box_error, ", scores ", score_error);
    y.expect_finite();
    CHECK(box_error < 1e-4);
    CHECK(score_error < 1e-4);
}

}  // namespace

TEST_CASE_FIXTURE(PersonDetector, "the person detector gives TensorFlow's boxes") {
    if (!converted()) return;
    const nlohmann::json photos = json_file(*answers)["photos"];
    std::size_t compared = 0;
    for (const auto& photo : photos.items()) {
        const std::string path = *test::shared_data("photos") / photo.key();
        const nlohmann::json ours = detect_with(model, path, "0.02").at(0)["detections"];
        const nlohmann::json& theirs = photo.value();
        for (std::size_t i = 0; i < ours.size(); ++i) check_same_detection(ours[i], theirs.at(i));
        if (ours.size() < theirs.size()) CHECK(theirs[ours.size()]["score"].get<double>() < 0.02);
        compared += ours.size();
    }
    MESSAGE(compared, " boxes were compared");
    CHECK(compared >= 2);

    DetectorModel detector = load_detector_model(model);
    CHECK(detector.network.backbone.config == BackboneConfig{1, Padding::same, 1e-3});
    CHECK(detector.preprocessing == Preprocessing::tensorflow(300, 300));
    for (const BatchNorm<float>* norm : detector.network.norms()) CHECK_FALSE(is_folded(*norm));
}

TEST_CASE_FIXTURE(PersonDetector,
                  "the person detector has TensorFlow's AP" * doctest::test_suite("slow")) {
    const auto coco = test::shared_data("coco");
    if (!coco || !converted()) return;
    const nlohmann::json annotations = json_file(*coco / "annotations/instances_val2017.json");
    std::map<int, std::vector<Truth>> people;
    for (const nlohmann::json& one : annotations["annotations"]) {
        if (one["category_id"] != 1) continue;
        people[one["image_id"]].push_back(
            {1, listed_box(one["bbox"]), one["iscrowd"] == 1, one["area"].get<double>()});
    }
    CocoEvaluator evaluator;
    for (const nlohmann::json& line : detect_with(model, *coco / "val2017", "1e-8")) {
        std::vector<Detection> found;
        for (const nlohmann::json& one : line["detections"]) {
            found.push_back({1, "", one["score"], listed_box(one["box"])});
        }
        const std::filesystem::path file = line["file"].get<std::string>();
        evaluator.add(people[std::stoi(file.stem())], found);
    }
    const CocoFigures ours = evaluator.result().figures;
    const double theirs = json_file(*answers)["ap"];
    MESSAGE("AP ", ours.ap, "; TensorFlow's ", theirs);
    CHECK(std::abs(ours.ap - theirs) < 0.003);
}

TEST_CASE_FIXTURE(Conversion, "the zoo's COCO graph gives TensorFlow's numbers, folded or not" *
                                  doctest::test_suite("slow")) {
    const auto made = test::reference_file("tensorflow");
    const auto photo = test::shared_data("photos/astronaut.png");
    if (!made || !photo) return;
    const std::vector<std::string> like_coco = {"--like", "ssdlite_coco"};

    convert(*made / "zoo.pb", like_coco);
    check_every_anchor(model, *made / "zoo.safetensors");
    DetectorModel unfolded = load_detector_model(model);
    for (const BatchNorm<float>* norm : unfolded.network.norms()) CHECK_FALSE(is_folded(*norm));

    const std::filesystem::path unpacked = *made / "ssdlite_mobilenet_v2_coco_2018_05_09";
    convert(unpacked / "frozen_inference_graph.pb", like_coco);
    check_every_anchor(model, *made / "zoo.safetensors");
    CHECK(is_folded(load_detector_model(model).network.backbone.stem.norm));
    const nlohmann::json best = detect_with(model, *photo, "0.3").at(0)["detections"].at(0);
    check_same_detection(best, json_file(*made / "zoo.json").at(0));
    CHECK(best["label"] == "dog");

    const std::string alone = read_file(model);
    for (const std::filesystem::path& source : {unpacked, *made / "zoo.tar.gz"}) {
        std::filesystem::remove(model);
        convert(source, like_coco);
        CHECK((read_file(model) == alone));
    }
}

TEST_CASE_FIXTURE(Conversion, "the TensorFlow.js COCO graph gives TensorFlow's numbers" *
                                  doctest::test_suite("slow")) {
    const auto made = test::reference_file("tensorflow");
    if (!made) return;
    // The published model.json settles the labels, but stand-ins are not passed off as Google's.
    test::check_words(convert(*made / "coco_tfjs").out,
                      {"Converted from model.json", "classes: 80"});
    check_every_anchor(model, *made / "coco_tfjs.safetensors");
}
