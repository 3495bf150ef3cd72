#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "../support/data.hpp"
#include "../support/errors.hpp"
#include "timm_start.hpp"
#include "toy_run.hpp"

using namespace glassnet;

TEST_CASE("a taught head is stored in the model file, and classifies new pictures") {
    const test::ToyRun run;
    for (const Head head : {Head::softmax_layer, Head::nearest_neighbours}) {
        const Taught taught = run.trainer().teach(run.start, read_training_data(run.data), head);
        CHECK(taught.validation.top1() == 1);
        save_model(run.output, taught.model);
        const Classifier classifier = Classifier::load(run.output, {.threads = 1});
        CHECK(classifier.head() == head);
        CHECK(classifier.classify(test::tinted_picture(0, 77))[0].label == "red");
        CHECK(classifier.classify(test::tinted_picture(2, 78))[0].label == "blue");

        // Only the direction of a fingerprint counts.
        std::vector<float> fingerprint = classifier.embed(read_image(run.data / "val/blue/0.ppm"));
        for (float& value : fingerprint) value *= 8;
        CHECK(classifier.scores(fingerprint)[0] == taught.validation.answers[0].truth_score);
    }
}

TEST_CASE("teaching learns from the held-out pictures too, once it has been measured on them") {
    const test::ToyRun run(5);
    const Taught taught = run.trainer().teach(run.start, read_training_data(run.data / "train"),
                                              Head::nearest_neighbours);
    CHECK(taught.validation.answers.size() == 2);
    CHECK(taught.model.examples.labels.size() == 10);
}

TEST_CASE("a model file with a damaged head is refused") {
    ClassifierModel model = test::toy_start_model();
    model.network.classifier = Dense<float>(1280, 1);
    model.labels = {"a"};
    model.head = Head::nearest_neighbours;
    model.examples = {Tensor<float>({2, 1280}), {0, 0}};
    const test::TemporaryFolder folder;
    save_model(folder / "m", model);
    const std::string valid = read_file(folder / "m");
    const auto refused = [&](const std::string& from, const std::string& to, const char* words) {
        const std::string bytes = std::string(valid).replace(valid.find(from), from.size(), to);
        test::check_error([&] { load_classifier_model(Safetensors::view(bytes, "m")); },
                          {"m: ", words});
    };
    refused("\"[0,0]\"", "\"[0,1]\"", "label is not a class");
    refused("\"[0,0]\"", "\"[0  ]\"", "examples.fingerprints");
    refused("nearest_neighbours", "support_vector_thg", "update glassnet");
}

TEST_CASE("unreadable pictures are named and counted, until they are a tenth") {
    test::ToyRun run(6);
    std::string notes;
    run.monitor.note = [&](const std::string& text) { notes += text; };
    test::put_file(run.data / "train/red/cut.jpg", "\xFF\xD8\xFF");
    const auto teach = [&] { return run.trainer().teach(run.start, read_training_data(run.data)); };
    CHECK(teach().validation.unreadable == 1);
    CHECK(notes.find("cut.jpg") != std::string::npos);
    test::put_file(run.data / "val/red/empty.jpg");
    test::check_error(teach, {"a tenth", "18 pictures", "empty.jpg"});
}

TEST_CASE("teaching gets 87% of the flowers right" * doctest::test_suite("slow")) {
    const auto start = test::timm_start();
    const auto flowers = test::shared_data("flowers");
    if (!start || !flowers) return;
    const Trainer trainer([](const std::filesystem::path& file) { return read_image(file); });

    // PyTorch's fingerprints give 132 of 150.
    const Taught taught = trainer.teach(*start, read_training_data(*flowers));
    CHECK(taught.validation.answers.size() == 150);
    CHECK(taught.validation.top1() >= 0.87);
}
