#include <functional>
#include <limits>

#include "../support/mutation.hpp"
#include "models.hpp"

using namespace glassnet;

namespace {

/// Saves the tiny model with one thing wrong, past the writer's checks, and loads it.
void check_spoilt(const std::function<void(Metadata&, NamedTensors<float>&)>& spoil,
                  const std::string& why) {
    ClassifierModel model = test::tiny_model();
    Metadata metadata = describe(
        "mobilenet_v2", {model.network.backbone.config, model.preprocessing, model.labels, ""});
    NamedTensors<float> tensors = model.network.tensors();
    spoil(metadata, tensors);
    const std::string bytes = to_safetensors(tensors, metadata);
    test::check_error([&] { load_classifier_model(Safetensors::view(bytes, "m.safetensors")); },
                      {"m.safetensors: ", why});
}

void check_bad_metadata(const std::string& key, const std::string& value, const std::string& why) {
    check_spoilt([&](Metadata& metadata, NamedTensors<float>&) { metadata[key] = value; }, why);
}

}  // namespace

TEST_CASE("a model file carries everything, so a reloaded model gives the same scores") {
    const test::TemporaryFolder folder;
    const ClassifierModel model = test::tiny_model();
    save_model(folder / "m", model);
    const ClassifierModel loaded = load_classifier_model(folder / "m");
    CHECK(loaded.network.backbone.config == model.network.backbone.config);
    CHECK(loaded.preprocessing == model.preprocessing);
    CHECK(loaded.labels == model.labels);
    CHECK(loaded.origin == "a test");

    const Image picture = test::noise_picture(50, 40);
    const Guess expected = PlainClassifier(model).classify(picture)[0];
    CHECK(PlainClassifier::load(folder / "m").classify(picture)[0].score == expected.score);
    CHECK(PlainClassifier::load_from_memory(read_file(folder / "m")).classify(picture)[0].score ==
          expected.score);
}

TEST_CASE("a feature extractor is stored, embeds, and says why it cannot classify") {
    const test::TemporaryFolder folder;
    save_model(folder / "m", test::tiny_model({}));
    const PlainClassifier extractor = PlainClassifier::load(folder / "m");
    const Image picture = test::noise_picture(50, 40);
    CHECK(extractor.embed(picture) == PlainClassifier(test::tiny_model()).embed(picture));
    test::check_error([&] { extractor.classify(picture); }, {"feature extractor", "embed"});
}

TEST_CASE("metadata that we cannot follow is refused, with what to do") {
    check_bad_metadata("format_version", "2", "format version 2");
    check_bad_metadata("format", "pt", "glassnet convert");
    check_bad_metadata("architecture", "ssdlite", "glassnet detect");
    check_bad_metadata("architecture", "resnet", "\"resnet\"");
    check_bad_metadata("width", "8", "tensor backbone.last.conv.weight");
    check_bad_metadata("width", "0,1", "width");
    check_bad_metadata("epsilon", "0", "epsilon");
    check_bad_metadata("padding", "reflect", "reflect");
    check_bad_metadata("preprocessing", "{}", "\"width\" is missing");
    check_bad_metadata("labels", "[\"one\"]", "tensor classifier.weight");
    check_spoilt([](Metadata& metadata, auto&) { metadata.erase("labels"); }, "labels");
}

TEST_CASE("a missing, stray, misshapen or unsound tensor is named") {
    check_spoilt([](auto&, auto& tensors) { tensors.pop_back(); }, "classifier.bias is missing");
    check_spoilt([](auto&, auto& tensors) { tensors.emplace_back("extra", *tensors[0].value); },
                 "tensor extra");
    check_spoilt([](auto&, auto& tensors) { tensors[1].value = tensors[0].value; },
                 "stem.norm.gamma");
    check_spoilt([](auto&, auto& tensors) { (*tensors[4].value)[0] = -1; }, "negative variance");
    check_spoilt(
        [](auto&, auto& tensors) {
            (*tensors[0].value)[5] = std::numeric_limits<float>::quiet_NaN();
        },
        "backbone.stem.conv.weight holds NaN");
}

TEST_CASE("an unsound model does not replace a good file") {
    const test::TemporaryFolder folder;
    write_file(folder / "m", "old");
    ClassifierModel model = test::tiny_model();
    model.network.classifier.bias.value[0] = std::numeric_limits<float>::infinity();
    test::check_error([&] { save_model(folder / "m", model); }, {"classifier.bias"});
    model.labels.clear();
    test::check_error([&] { save_model(folder / "m", model); }, {"3 classes", "0 labels"});
    CHECK(read_file(folder / "m") == "old");
}

TEST_CASE("mutated metadata is read or refused") {
    ClassifierModel model = test::tiny_model();
    const Metadata good = describe(
        "mobilenet_v2", {model.network.backbone.config, model.preprocessing, model.labels, ""});
    const std::string bytes = to_safetensors(model.network.tensors(), good);
    Safetensors file = Safetensors::view(bytes);
    int refused = 0;
    for (const auto& item : good) {
        refused += test::count_refused_mutations(item.second, 200, [&](const std::string& text) {
            file.metadata = good;
            file.metadata[item.first] = text;
            expect_architecture(file, "mobilenet_v2");
            read_description(file);
        });
    }
    CHECK(refused > 1000);
}
