#include <sstream>

#include <glassnet/fast/inference.hpp>
#include <glassnet/io/image_file.hpp>

#include "models.hpp"

using namespace glassnet;

namespace {

template <class Path>
void check_as_timm(const BasicClassifier<Path>& classifier, const std::filesystem::path& photos,
                   const Safetensors& answers) {
    for (const std::string name : {"astronaut.png", "camera.png", "chelsea.png", "coffee.png"}) {
        INFO(name);
        const Image picture = read_image(photos / name);
        const Tensor<float> embedding({1280}, classifier.embed(picture));
        CHECK(test::relative_error(embedding, answers.tensor(name + ".embedding")) < 1e-4);
        Tensor<float> scores(Shape{1000});
        for (const Guess& guess : classifier.classify(picture, 1000))
            scores[guess.index] = guess.score;
        CHECK(test::relative_error(scores, answers.tensor(name + ".scores")) < 1e-4);
    }
}

}  // namespace

TEST_CASE("the sample photos get timm's answers") {
    const auto weights = test::timm_file();
    if (!weights) return;
    const BasicClassifier<fast::Inference> classifier(test::published_model(*weights));
    const Guess coffee =
        classifier.classify(read_image(test::source_file("examples/photos/coffee.png")))[0];
    const Guess cat =
        classifier.classify(read_image(test::source_file("examples/photos/chelsea.png")))[0];
    CHECK(coffee.label == "espresso");
    CHECK(std::abs(coffee.score - 0.9229) < 1e-4);
    CHECK(cat.label == "Egyptian cat");
    CHECK(std::abs(cat.score - 0.4009) < 1e-4);
}

TEST_CASE("lossless pictures give timm's embedding on every path" * doctest::test_suite("slow")) {
    const auto weights = test::timm_file(), photos = test::shared_data("photos"),
               reference = test::reference_file("timm/photos.safetensors");
    if (!weights || !photos || !reference) return;
    const ClassifierModel model = test::published_model(*weights);
    const Safetensors answers = Safetensors::read(*reference);
    check_as_timm(PlainClassifier(model), *photos, answers);
    for (const fast::Isa isa : fast::supported_isas()) {
        INFO(std::string(fast::name(isa)));
        check_as_timm(BasicClassifier<fast::Inference>(model, fast::Inference({.threads = 1}, isa)),
                      *photos, answers);
    }
}

TEST_CASE("at least 319 of the 400 validation photos are right" * doctest::test_suite("slow")) {
    const auto weights = test::timm_file(), folder = test::shared_data("imagenet");
    if (!weights || !folder) return;
    const BasicClassifier<fast::Inference> classifier(test::published_model(*weights),
                                                      RunOptions{.threads = 1});
    std::istringstream list(read_file(*folder / "val.txt"));
    int photos = 0, right = 0, label = 0;
    for (std::string name; list >> name >> label; ++photos) {
        right += classifier.classify(read_image(*folder / name), 1)[0].index == label;
    }
    CHECK(photos == 400);
    CHECK(right >= 319);
}

TEST_CASE("timm's other widths and class counts are found from the shapes" *
          doctest::test_suite("slow")) {
    const auto folder = test::reference_file("timm");
    if (!folder) return;
    const auto check = [&](const std::string& name, double width, int classes) {
        const auto model =
            import_timm(*folder / (name + ".safetensors"), std::vector<std::string>(classes, "x"));
        const Safetensors answers = Safetensors::read(*folder / (name + ".answers.safetensors"));
        const Tensor<float> input = answers.tensor("input");
        CHECK(model.network.backbone.config.width == width);
        const Tensor<float> output =
            classes > 0 ? model.network.forward(input) : model.network.embed(input);
        CHECK(test::relative_error(output, answers.tensor("output")) < 1e-4);
    };
    check("mobilenetv2_050", 0.5, 7);
    check("mobilenetv2_140", 1.4, 0);
}

TEST_CASE("timm's file, misused or damaged, gets a message that says what is wrong") {
    const auto weights = test::timm_file();
    if (!weights) return;
    test::check_error([&] { PlainClassifier::load(*weights); },
                      {"model.safetensors: ", "glassnet convert", "import_timm"});
    test::check_error([&] { import_timm(*weights, {"cat"}); }, {"1000 classes", "1 labels"});

    const std::string bytes = read_file(*weights);
    test::check_error([&] { Safetensors::view(std::string_view(bytes).substr(0, 9'000'000)); },
                      {"tensor ", "cut off"});
    const std::vector<std::string> labels(1000, "x");
    Safetensors file = Safetensors::view(bytes);
    file.entries["blocks.1.0.se.conv_reduce.weight"] = {};
    test::check_error([&] { import_timm(file, labels); }, {"se.conv_reduce", "another network"});
    file.entries.erase("blocks.3.2.bn2.bias");
    test::check_error([&] { import_timm(file, labels); }, {"blocks.3.2.bn2.bias is missing"});
    file.entries.erase("conv_stem.weight");
    test::check_error([&] { import_timm(file, labels); }, {"not the tensors of timm's"});
}
