#include <glassnet/classifier.hpp>
#include <glassnet/io/image_file.hpp>

#include "../cli/tiny_model.hpp"
#include "graphs.hpp"

using namespace glassnet;
using test::check_failure;

namespace {

struct TimmExport : test::Conversion {
    std::string source = folder / "source.safetensors";

    test::Outcome export_to(const std::string& name, const ClassifierModel& ours) const {
        save_model(source, ours);
        return test::run_glassnet({"export", source, "-o", folder / name});
    }
};

ClassifierModel seeded_for_timm(const BackboneConfig& config, const Preprocessing& steps,
                                int classes) {
    ClassifierModel model{MobileNetV2<>(classes, config), steps, {}, "A test"};
    for (int i = 0; i < classes; ++i) model.labels.push_back("\"\\แมว\n" + std::to_string(i));
    Random random(1);
    test::randomise(model.network.tensors(), random);
    return model;
}

/// Trained weights, whose answers depend on every pixel, with each padding and preprocessing.
std::map<std::string, ClassifierModel> models_for_timm(const ClassifierModel& published) {
    std::map<std::string, ClassifierModel> models = {{"published.safetensors", published}};
    for (const std::string name : {"slim", "google", "onnx", "transformers_035"}) {
        const cli::CatalogueEntry& entry = cli::entry_named("mobilenet_v2_" + name);
        ClassifierModel model{MobileNetV2<>(1000, {1, entry.padding, entry.epsilon}),
                              entry.preprocessing->with_size(97, name == "onnx" ? 97 : 64),
                              published.labels, ""};
        Safetensors::view(to_safetensors(stored_tensors(published))).load(model.network.tensors());
        models.emplace(name + ".pth", model);
    }
    const Preprocessing stretched{.width = 48, .height = 32, .short_side = 0};
    models.emplace("features.pth", seeded_for_timm({.width = 1.3}, stretched, 0));
    models.emplace("many.safetensors", seeded_for_timm({.width = 0.35}, stretched, 1001));
    ClassifierModel taught = seeded_for_timm({.width = 0.25}, stretched, 3);
    taught.head = Head::softmax_layer;
    taught.temperature = 0.5;
    models.emplace("taught.safetensors", taught);
    return models;
}

}  // namespace

TEST_CASE_FIXTURE(TimmExport, "the program that export prints gives our answers in timm" *
                                  doctest::test_suite("slow")) {
    const auto python =
        test::find_data("GLASSNET_TEST_TORCH", {}, "bin/python", "tools/peers' torch");
    const auto weights = test::timm_file();
    if (!python || !weights) return;
    const auto models =
        models_for_timm(import_timm(*weights, cli::entry_named("mobilenet_v2").labels));
    for (const auto& [name, ours] : models) {
        const test::Outcome outcome = export_to(name, ours);
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        file_with(name + ".py", outcome.out);
    }
    const std::string photo = test::sample_photo("chelsea.png");
    const std::string line = test::shell_word(*python) + " " +
                             test::shell_word(test::source_file("tests/reference/run_in_timm.py")) +
                             " " + test::shell_word(folder.path) + " " + test::shell_word(photo);
    REQUIRE(std::system(line.c_str()) == 0);

    const Safetensors answers = Safetensors::read(folder / "answers");
    for (const auto& [name, ours] : models) {
        const PlainClassifier classifier(ours);
        std::vector<float> found = classifier.embed(read_image(photo));
        if (!ours.labels.empty()) found = classifier.logits(found);
        for (float& logit : found) logit /= static_cast<float>(ours.temperature);
        const Tensor<float> theirs = answers.tensor(name);
        const double error = test::relative_error(Tensor<float>(theirs.shape, found), theirs);
        INFO(name);
        MESSAGE("relative error ", error);
        CHECK(error < 1e-4);
    }
}

TEST_CASE_FIXTURE(TimmExport, "a state dict comes back as the model that it left") {
    ClassifierModel ours =
        seeded_for_timm({0.1, Padding::same, 1e-3}, Preprocessing::tensorflow(32, 32), 2);
    for (const std::string name : {"out.pth", "OUT.SAFETENSORS"}) {
        ours.origin = "Converted from " + name;
        test::check_words(export_to(name, ours).out,
                          {R"(0.1, num_classes=2, pad_type="same", bn_eps=0.001))"});
        test::check_words(convert(folder / name, {"--like", source}).err, {"padding"});
        CHECK((read_file(model) == read_file(source)));
    }
    check_failure(attempt(folder / "out.pth", {"--like", model}), 1, {"an input too"});
    check_failure(export_to("model.safetensors", ours), 1, {"a glassnet model is here"});

    ours.head = Head::nearest_neighbours;
    ours.examples = {Tensor<float>({1, 1280}), {0}};
    check_failure(export_to("vote.pth", ours), 1, {"nearest examples"});
    CHECK_FALSE(std::filesystem::exists(folder / "vote.pth"));
    check_failure(attempt(folder / "out.pth", {"--like", source}), 1, {"taught from"});
}
