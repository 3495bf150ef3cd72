#include <glassnet/models/folded_norm.hpp>

#include "../detect/models.hpp"
#include "exports.hpp"

using namespace glassnet;
using test::Export;
using test::Names;

namespace {

/// Pictures with a ball in changing places, labelled in VOC.
void put_moving_ball(const Export& files, int count, const std::string& name = "ball") {
    Random random(5);
    for (int i = 0; i < count; ++i) {
        const Box box{1.0 * random.below(36), 1.0 * random.below(20), 20.0 + random.below(8),
                      20.0 + random.below(8)};
        files.put(std::to_string(i) + ".png", cli::encode_png(test::ball_picture(box)));
        files.put(std::to_string(i) + ".xml", test::voc_file(name, box));
    }
}

/// It finds class `id` in its one place, and nothing else however low the cut-off.
std::string save_scripted(const Export& files, Names labels, int id, float logit) {
    DetectorModel model = test::scripted_detector(std::move(labels), id);
    for (auto& head : model.network.class_heads)
        for (float& bias : head.dense.bias.value.values) bias = bias < 0 ? -30 : logit;
    const std::filesystem::path file = files.folder / "scripted.safetensors";
    save_model(file, model);
    return file;
}

}  // namespace

TEST_CASE(
    "train surveys the data, passes a zero-area box, and writes a model, samples and a report") {
    Export files;
    put_moving_ball(files, 6, "&lt;b&gt;all");
    files.put("2.xml", test::voc_file("&lt;b&gt;all", {5, 5, 1, 1}));
    const test::Outcome run = files.train();
    test::check_failure(
        run, 0, {"Pascal VOC", "<b>all 4", "2.xml", "no area", "held out", "model.samples.jpg"});
    for (const char* field : {"epoch", "loss", "map", "map50"})
        CHECK(run.json().at(0).at(field).is_number());
    CHECK(read_image(files.folder / "out/model.samples.jpg").width > 640);

    const std::string report = read_file(files.folder / "out/model.html");
    test::check_words(report,
                      {"Precision against recall", "Predictions", "2.xml", "&#60;b&#62;all"});
    CHECK(report.find("<b>all") == std::string::npos);
}

TEST_CASE("data that is not recognised gets a list of all the layouts") {
    Export files;
    files.put_pictures({"1.png"});
    test::check_failure(files.train(), 1, {"a folder for each class", "Pascal VOC", "Supervisely"});
    test::check_failure(files.train({"--unlabelled", "perhaps"}), 2, {"skip-missing"});
}

TEST_CASE(
    "a detector with folded norms learns other classes, and keeps the statistics it came with") {
    Export files;
    put_moving_ball(files, 6);
    DetectorModel start = test::random_detector({"cat", "", "dog"});
    for (BatchNorm<float>* norm : start.network.norms()) {
        norm->running_mean = Tensor<float>(norm->running_mean.shape);
        norm->running_variance =
            Tensor<float>::filled(norm->running_mean.shape, folded_variance(norm->epsilon));
    }
    save_model(files.folder / "start.safetensors", start);
    test::check_failure(
        files.train({"--model", files.folder / "start.safetensors", "--epochs", "1"}), 0, {});

    CHECK(load_detector_model(files.model()).labels == Names{"ball"});
    const Safetensors last = Safetensors::read(files.folder / "out/model.checkpoint");
    for (const NamedTensor<float>& tensor : start.network.tensors()) {
        const bool is_same = last.tensor<float>("network." + tensor.name) == *tensor.value;
        if (!tensor.grad) CHECK_MESSAGE(is_same, tensor.name);
        if (tensor.name == "box_heads.0.dense.bias") CHECK(!is_same);
    }
}

TEST_CASE("a stopped run resumes to the same weights on other threads, unless a box has changed") {
    Export files;
    put_moving_ball(files, 5);
    const DetectorData data = files.prepare(files.read());
    const auto run = [&](const char* name, int threads, int stop_after, const DetectorData& on) {
        const Monitor monitor{.should_stop = [&] { return --stop_after == 0; }};
        return PlainDetectorTrainer(read_image, {.threads = threads}, monitor)
            .train(test::random_detector({"cat"}), on, files.folder / name,
                   {.epochs = 2, .batch = 2, .size = 16, .resume = true});
    };
    const RunResult whole = run("whole", 1, -1, data);
    const RunResult part = run("parts", 2, 13, data);
    REQUIRE((part.stopped && part.state.step == 1));

    DetectorData changed = data;
    changed.train.examples[0].objects[0].box.x += 1;
    test::check_error([&] { run("parts", 1, -1, changed); },
                      {"changed pixels or labels", changed.train.examples[0].name});

    CHECK(!run("parts", 1, -1, data).stopped);
    const Safetensors a = Safetensors::read(whole.files.checkpoint),
                      b = Safetensors::read(part.files.checkpoint);
    for (const auto& [name, entry] : a.entries)
        CHECK_MESSAGE(a.tensor<float>(name) == b.tensor<float>(name), name);
}

TEST_CASE("a set with one class trains until the command finds its object" *
          doctest::test_suite("slow")) {
    Export files;
    put_moving_ball(files, 40);
    const test::Outcome run =
        test::run_glassnet({"train", files.set, "-o", files.model(), "--width", "0.35", "--size",
                            "96", "--epochs", "50", "--threads", "1", "--json"});
    REQUIRE_MESSAGE(run.status == 0, run.err);
    CHECK(run.json().back()["map50"] > 0.8);

    files.put_pictures({"new.png"});
    const auto found =
        test::run_glassnet({"detect", files.set / "new.png", "--model", files.model(), "--json"})
            .json()
            .at(0)["detections"]
            .at(0);
    const std::vector<double> box = found["box"];
    CHECK(found["label"] == "ball");
    CHECK(iou({box[0], box[1], box[2], box[3]}, test::ball_box) > 0.5);
}

TEST_CASE("evaluate agrees with pycocotools at scores far below 0.3, and prints its cut-off") {
    const auto expected = nlohmann::json::parse(
        read_file(test::source_file("tests/reference/values/evaluate_pycocotools.json")));
    Export files;
    files.put("instances.json", expected["data"].dump());
    for (const auto& image : expected["data"]["images"]) {
        files.put(image["file_name"], cli::encode_png(Image(image["width"], image["height"])));
    }
    const std::string model = save_scripted(files, {"dog", "", "Ball", "cone"}, 3, -12);
    const auto result =
        test::run_glassnet({"evaluate", files.set, "--model", model, "--json"}).json().at(0);
    for (int i = 0; i < 12; ++i) {
        CHECK(result["coco"][i].get<float>() == expected["stats"][i].get<float>());
    }
    CHECK(result["map"] == result["coco"][0]);
    CHECK(result["map50"] > 0.1);
    CHECK(result["classes"][0]["label"] == "Ball");
    CHECK(result["classes"][1]["ap"] == 0);
    test::check_words(test::run_glassnet({"evaluate", files.set, "--model", model}).out,
                      {"mAP50", "cut-off 1e-08", "cone"});
}

TEST_CASE(
    "evaluate leaves out classes that the model lacks, and finds YOLO's numbers past COCO's gaps") {
    Export files;
    files.put_pictures({"1.png"});
    files.put("1.txt", "11 0.375 0.5 0.5 0.5\n0 0.5 0.5 0.1 0.1");
    const std::string model = save_scripted(files, test::coco_labels(), 13, 1);
    const auto evaluate = [&] {
        return test::run_glassnet({"evaluate", files.set, "--model", model, "--json"});
    };
    const auto sign = evaluate().json().at(0)["classes"].at(1);
    CHECK(sign["label"] == "stop sign");
    CHECK(sign["ap"] == 1);

    files.put("1.txt", "1 0.375 0.5 0.5 0.5\n0 0.5 0.5 0.1 0.1");
    files.put("classes.txt", "unicorn\nstop_sign");
    test::check_failure(evaluate(), 0, {"\"unicorn\"", "do not count"});
    CHECK(evaluate().json().at(0)["map"] == 1);
    files.put("classes.txt", "unicorn\ndragon");
    test::check_failure(evaluate(), 1, {"no class that matches", "person"});
}

TEST_CASE("evaluate says so when the model and the data are of different kinds") {
    Export files;
    const std::string detector = save_scripted(files, {"ball"}, 1, 2);
    files.put_pictures({"ball/1.png"});
    test::check_failure(test::run_glassnet({"evaluate", files.set, "--model", detector}), 1,
                        {"is a detector, but no boxes", "Pascal VOC"});

    const std::string classifier = files.folder / "classifier.safetensors";
    save_model(classifier, ClassifierModel{MobileNetV2<>(1, {.width = 0.1}), {}, {"ball"}, ""});
    files.put("ball/1.xml", test::voc_file());
    test::check_failure(test::run_glassnet({"evaluate", files.set, "--model", classifier}), 1,
                        {"is a classifier, but", "has boxes"});
}

TEST_CASE("a split's list and the class names may come from a spreadsheet, but not a workbook") {
    Export files;
    files.put_pictures({"1.png", "2.png"});
    for (const char* name : {"1.txt", "2.txt"}) files.put(name, test::ball_row);
    files.put("classes.txt", ";;\r\nball;;\r\n");
    files.put("train.txt", "1.png;;\r\n");
    files.put("val.txt", "\"2.png\";;\r\n");
    const cli::BoxDataSet data = files.read();
    CHECK(data.train.classes == Names{"ball"});
    CHECK(test::names_in(data.validation) == Names{"2.png"});

    files.put("labels.XLSX", "PK\x03\x04");
    test::check_error([&] { files.read("labels.XLSX"); }, {"labels.XLSX", "CSV UTF-8"});
}
