#include <glassnet/classifier.hpp>
#include <glassnet/layers/sigmoid.hpp>

#include "../support/pictures.hpp"
#include "graphs.hpp"
#include "seeded_models.hpp"

using namespace glassnet;

namespace {

using OutputsByName = std::map<std::string, Tensor<float>>;

OutputsByName own_outputs(const ClassifierModel& model, const Image& picture) {
    const PlainClassifier classifier(model);
    const std::vector<float> x = classifier.embed(picture);
    OutputsByName outputs = {{"embedding", {{1, model.network.backbone.config.features()}, x}}};
    if (model.labels.empty()) return outputs;
    outputs["scores"] = {{1, static_cast<int>(model.labels.size())}, classifier.scores(x)};
    if (model.examples.labels.empty()) return outputs;
    const NearestNeighbours taught{model.examples.fingerprints, model.examples.labels};
    const Neighbour nearest = taught.nearest(unit_length(outputs["embedding"]).values)[0];
    outputs["similarity"] = Tensor<float>::filled({1, 1}, static_cast<float>(nearest.similarity));
    return outputs;
}

OutputsByName own_outputs(const DetectorModel& model, const Image& picture) {
    const Predictions<float> y = model.network.forward(preprocess(picture, model.preprocessing));
    const Anchors anchors = model.anchors();
    std::vector<double> boxes;
    Tensor<float> scores({1, anchors.size(), y.classes()});
    for (int a = 0; a < anchors.size(); ++a) {
        const Box box = y.box(0, a, anchors);
        boxes.insert(boxes.end(), {box.x, box.y, box.w, box.h});
        for (int c = 0; c < y.classes(); ++c) scores(a, c) = sigmoid(y.logits(0, a)[c + 1]);
    }
    return {{"boxes", Tensor<double>({1, anchors.size(), 4}, boxes).as<float>()},
            {"scores", scores}};
}

struct Exports : test::Conversion {
    std::map<std::string, OutputsByName> expected;

    template <class Model>
    void add(const std::string& name, const Model& seeded) {
        save_model(model, seeded);
        const auto outcome = test::run_glassnet({"export", model, "-o", folder / (name + ".onnx")});
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        const Image picture =
            test::noise_picture(seeded.preprocessing.width, seeded.preprocessing.height);
        Tensor<float> image({1, picture.height, picture.width, 3},
                            {picture.pixels.begin(), picture.pixels.end()});
        save_safetensors(folder / (name + ".input"), NamedTensors<float>{{"image", image}});
        expected[name] = own_outputs(seeded, picture);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Exports,
                  "ONNX Runtime and OpenCV give our answers" * doctest::test_suite("slow")) {
    const auto python = test::find_data("GLASSNET_TEST_RUNTIMES", {}, "bin/python",
                                        "the runtimes that tools/peers installs");
    if (!python) return;
    add("dense", test::seeded_classifier({1.4}));
    add("same", test::seeded_classifier({0.35, Padding::same, 1e-3}, Head::dense, 1.7));
    add("softmax_layer", test::seeded_classifier({0.5}, Head::softmax_layer, 0.6));
    add("vote", test::seeded_classifier({0.35}, Head::nearest_neighbours));
    add("tempered_vote", test::seeded_classifier({0.35}, Head::nearest_neighbours, 2));
    ClassifierModel extractor = test::seeded_classifier({0.75});
    extractor.network.classifier = {1280, 0};
    extractor.labels.clear();
    add("extractor", extractor);
    add("detector", test::seeded_detector(Padding::symmetric));
    add("same_detector", test::seeded_detector(Padding::same));

    const std::string line = test::shell_word(*python) + " " +
                             test::shell_word(test::source_file("tests/reference/run_onnx.py")) +
                             " " + test::shell_word(folder.path);
    REQUIRE(std::system(line.c_str()) == 0);
    double worst = 0;
    for (const auto& [name, outputs] : expected) {
        const Safetensors answers = Safetensors::read(folder / (name + ".answers"));
        CHECK(answers.entries.size() == 2 * outputs.size());
        for (const auto& entry : answers.entries) {
            const std::string key = entry.first, where = name + ", " + key;
            const Tensor<float>& ours = outputs.at(key.substr(key.find('.') + 1));
            const double error = test::relative_error(answers.tensor<float>(key), ours);
            CHECK_MESSAGE(error < 1e-4, where);
            worst = (std::max)(worst, error);
        }
    }
    MESSAGE("exported ONNX: largest relative error ", worst);
}

TEST_CASE_FIXTURE(Exports, "export keeps its input, and writes nothing if it fails") {
    const std::string disguised = folder / "model.ONNX", output = folder / "out.onnx";
    save_model(disguised, test::seeded_classifier({0.1}));
    const std::string before = read_file(disguised);
    test::check_failure(test::run_glassnet({"export", disguised, "-o", disguised}), 1,
                        {"input too"});
    CHECK((read_file(disguised) == before));
    test::check_failure(test::run_glassnet({"export", disguised, "-o", folder / "x.tflite"}), 2,
                        {".onnx"});
    const std::string cut = file_with("cut.safetensors", before.substr(0, before.size() / 2));
    test::check_failure(test::run_glassnet({"export", cut, "-o", output}), 1, {"cut.safetensors"});
    CHECK_FALSE(std::filesystem::exists(output));
}
