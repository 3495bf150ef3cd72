#include "run.hpp"
#include "tiny_model.hpp"

using namespace glassnet;
using test::check_failure;
using test::run_glassnet;

namespace {

/// A folder as timm saves it, with a list of class names beside it.
struct TimmFolder {
    test::TemporaryFolder folder;
    std::string source = folder / "saved", weights = folder / "saved/model.safetensors";
    std::string labels = folder / "labels.txt", output = folder / "out.safetensors";
    nlohmann::json config = nlohmann::json::parse(R"({
        "architecture": "mobilenetv2_025", "num_classes": 3,
        "pretrained_cfg": {"input_size": [3, 96, 96], "interpolation": "bilinear", "crop_pct": 0.9,
                           "crop_mode": "center", "mean": [0.5, 0.4, 0.3], "std": [0.1, 0.2, 0.3]}})");

    TimmFolder() {
        std::filesystem::create_directory(source);
        write_file(weights, test::tiny_timm_file());
        write_file(folder / "saved/README.md", "# A model");
        write_file(labels, "\xEF\xBB\xBFone\r\ntwo\r\n\r\nthree\r\n");
    }

    void write_config() const { write_file(folder / "saved/config.json", config.dump()); }

    test::Outcome convert(std::vector<std::string> words) const {
        words.insert(words.begin(), {"convert", "-o", output});
        return run_glassnet(words);
    }
};

}  // namespace

TEST_CASE_FIXTURE(TimmFolder, "convert does not replace a model that the user trained") {
    ClassifierModel own = test::tiny_model();
    own.origin = "trained by glassnet on 3 classes";
    save_model(output, own);
    write_config();
    check_failure(convert({source, "--labels", labels}), 1, {"out.safetensors", "you trained"});
    CHECK(load_classifier_model(output).origin == own.origin);
}

TEST_CASE_FIXTURE(TimmFolder, "convert takes the preprocessing and the names from config.json") {
    config["label_names"] = {"a", "b", "c"};
    write_config();
    for (const std::string& given : {source, weights}) {
        REQUIRE(convert({given, "--like", "mobilenet_v2"}).status == 0);
        const ClassifierModel model = load_classifier_model(output);
        CHECK(model.labels == std::vector<std::string>{"a", "b", "c"});
        CHECK(model.preprocessing == Preprocessing{.width = 96,
                                                   .height = 96,
                                                   .short_side = 106,
                                                   .resize = Resize::pillow_bilinear,
                                                   .mean = {0.5, 0.4, 0.3},
                                                   .deviation = {0.1, 0.2, 0.3}});
    }
    test::check_words(convert({source, "--labels", labels}).out, {"3, from one to three"});
}

TEST_CASE_FIXTURE(TimmFolder, "convert asks for what the files do not state") {
    check_failure(convert({weights, "--labels", labels}), 1, {weights, "config.json", "--like"});
    check_failure(convert({weights, "--like", "mobilenet_v2"}), 1, {"3 classes", "--labels"});
    check_failure(convert({weights, "--like", "mobilenet_v2_google", "--labels", labels}), 1,
                  {"pads as TensorFlow does", "its model file", "a JSON file"});
    CHECK_FALSE(std::filesystem::exists(output));
    REQUIRE(convert({weights, "--like", "mobilenet_v2", "--labels", labels}).status == 0);
    CHECK(load_classifier_model(output).preprocessing == Preprocessing());
    write_config();
    check_failure(convert({source}), 1, {"3 classes", "--labels"});
    write_file(labels, "one\ntwo\n");
    check_failure(convert({source, "--labels", labels}), 1, {"3 classes", "2 labels"});
}

TEST_CASE_FIXTURE(TimmFolder, "convert refuses a config.json that it cannot honour") {
    const nlohmann::json sound = config;
    const auto with = [&](const char* where, const nlohmann::json& value) {
        config = sound;
        config[nlohmann::json::json_pointer(where)] = value;
        write_config();
        return convert({source, "--labels", labels});
    };
    check_failure(with("/architecture", "resnet18"), 1, {"config.json", "resnet18"});
    check_failure(with("/num_classes", 1000), 1, {"config.json", "1000 classes"});
    check_failure(with("/pretrained_cfg/interpolation", "lanczos"), 1, {"lanczos"});
    check_failure(with("/pretrained_cfg/crop_mode", "border"), 1, {"border"});
    check_failure(with("/pretrained_cfg/crop_pct", 0), 1, {"crop_pct"});
    check_failure(with("/pretrained_cfg/input_size", {1, 96, 96}), 1, {"input_size"});
}

TEST_CASE_FIXTURE(TimmFolder, "convert says what a source is that it cannot read") {
    const std::string whole = read_file(weights);
    write_file(folder / "saved/other", whole);
    check_failure(convert({source}), 1, {"model.safetensors and other", "name the one"});
    std::filesystem::remove(folder / "saved/other");
    for (const std::string& given : {source, weights}) {
        write_file(weights, test::lfs_pointer);
        check_failure(convert({given}), 1, {weights, "git lfs pull"});
        write_file(weights, whole.substr(0, whole.size() / 2));
        check_failure(convert({given}), 1, {weights, "cut off"});
        save_model(weights, test::tiny_model());
        check_failure(convert({given}), 1, {weights, "a glassnet model already"});
    }
    check_failure(convert({test::sample_photo()}), 1, {"a PNG picture", "convert reads"});
    check_failure(convert({test::source_file("examples/photos")}), 1, {"no checkpoint"});
    check_failure(convert({folder / "gone"}), 1, {"gone: cannot open it"});
}

TEST_CASE_FIXTURE(TimmFolder, "convert never overwrites one of its inputs") {
    write_config();
    std::filesystem::create_symlink(weights, folder / "link");
    for (const std::string& input :
         {weights, labels, source + "/./config.json", source + "/../link"}) {
        const std::string before = read_file(input);
        check_failure(run_glassnet({"convert", source, "--labels", labels, "-o", input}), 1,
                      {"an input too"});
        CHECK((read_file(input) == before));
    }
}

TEST_CASE("timm's published file needs no hints, and gives timm's answers") {
    const auto published = test::timm_file();
    if (!published) return;
    const test::TemporaryFolder folder;
    const std::string model = folder / "model.safetensors";
    REQUIRE(run_glassnet({"convert", *published, "-o", model}).status == 0);
    CHECK(load_classifier_model(model).preprocessing == Preprocessing());
    test::check_words(run_glassnet({"summary", model}).out,
                      {"112 x 112 x 32", "3,504,872 parameters, 300,774,272 multiply-adds"});
    test::check_words(
        run_glassnet({"classify", test::source_file("examples/photos"), "--model", model}).out,
        {"chelsea.png\n   40.1%  Egyptian cat\n", "coffee.png\n   92.3%  espresso\n"});
}
