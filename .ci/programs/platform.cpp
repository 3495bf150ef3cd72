// What could differ with the processor, the system or the compiler's flags, in one short program.

#include <bit>
#include <cstdint>
#include <filesystem>
#include <string>

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

#include "../../tests/classifier/models.hpp"
#include "../../tests/detect/models.hpp"
#include "../../tests/io/files.hpp"

namespace platform {

using namespace glassnet;
using namespace glassnet::test;

/// Made at run time, so that -ffast-math cannot reason it away.
float not_a_number() {
    const volatile std::uint32_t bits = 0x7FC0'0000;
    return std::bit_cast<float>(std::uint32_t{bits});
}

TEST_CASE("each set of kernels gives the plain path's answers and gradients") {
    Random random(3);
    MobileNetV2<> start(7, {.width = 0.35});
    randomise(start.tensors(), random);
    // Far from ReLU6's bends, no value falls on different sides in the two paths.
    for (BatchNorm<float>* norm : start.backbone.norms()) {
        for (float& gamma : norm->gamma.value.values) gamma *= 0.25F;
        for (float& beta : norm->beta.value.values) beta += 3;
    }
    const auto x = random_tensor({3, 45, 64, 3}, random);
    const auto dy = random_tensor({3, 7}, random);
    MobileNetV2<> plain = start;
    MobileNetV2<>::Saved saved;
    const Tensor<float> in_use = plain.forward(x), in_training = plain.forward(x, saved);
    const Tensor<float> dx = plain.backward(saved, dy);

    for (const fast::Isa isa : fast::supported_isas()) {
        INFO(std::string(fast::name(isa)));
        const MobileNetV2<fast::Inference> packed(start, fast::Inference({3}, isa));
        CHECK(relative_error(packed.forward(x), in_use) < 1e-4);

        MobileNetV2<fast::Training> learner(start, fast::Training({3}, isa));
        MobileNetV2<fast::Training>::Saved kept;
        CHECK(relative_error(learner.forward(x, kept), in_training) < 1e-4);
        CHECK(relative_error(learner.backward(kept, dy), dx) < 5e-3);
        CHECK(relative_error(*learner.tensors()[0].grad, *plain.tensors()[0].grad) < 5e-3);

        // Under -ffast-math, ReLU6 may keep a NaN from the logits. Training also looks here.
        Tensor<float> spoilt = x;
        spoilt(0, 9, 9, 1) = not_a_number();
        learner.forward(spoilt, kept);
        learner.backward(kept, dy);
        CHECK_FALSE(is_finite(gradient_norm(learner.tensors())));
    }
}

TEST_CASE("the published weights give timm's answer on each set of kernels") {
    const auto weights = timm_file();
    if (!weights) return;
    const ClassifierModel model = published_model(*weights);
    const Image photo = read_image(source_file("examples/photos/coffee.png"));
    for (const fast::Isa isa : fast::supported_isas()) {
        for (const Precision precision : {Precision::fp32, Precision::int16}) {
            INFO(std::string(fast::name(isa)), precision == Precision::fp32 ? " fp32" : " int16");
            const Classifier classifier(model, fast::Inference({2, precision}, isa));
            const Guess best = classifier.classify(photo)[0];
            CHECK(best.label == "espresso");
            CHECK(std::abs(best.score - 0.9229) < (precision == Precision::fp32 ? 2e-4 : 5e-3));
        }
    }
}

TEST_CASE("pictures decode to Pillow's pixels") {
    const auto picture = [](const char* name) { return decode_image(small_file(name)); };
    CHECK(picture("cup.png") == picture("cup.ppm"));
    CHECK(picture("cup.bmp") == picture("cup.ppm"));
    CHECK(picture("stored_6.png") == picture("upright_6.ppm"));
    CHECK(largest_difference(picture("baseline.jpg"), picture("jpeg_decoded.png")) <= 4);
    CHECK(largest_difference(picture("progressive.jpg"), picture("jpeg_decoded.png")) <= 4);
    check_error([] { decode_image(small_file("bomb.png"), "bomb.png"); }, {"bomb.png: "});
}

TEST_CASE("files with non-ASCII names are written, replaced, read and named") {
    const TemporaryFolder temporary;
    const std::filesystem::path folder = temporary / from_utf8("café 写真");
    const std::filesystem::path file = folder / from_utf8("แมว🐈");
    std::filesystem::create_directory(folder);
    write_file(file, small_file("cup.png"));
    CHECK(read_image(file) == decode_image(small_file("cup.ppm")));

    const ClassifierModel model = tiny_model();
    save_model(file, model);
    const Image picture = noise_picture(50, 40);
    CHECK(Classifier::load(file).labels() == model.labels);
    CHECK(Classifier::load(file).embed(picture) == Classifier(model).embed(picture));

    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        CHECK((entry.path().filename().u16string() == u"\u0E41\u0E21\u0E27\U0001F408"));
    }
    check_error([&] { read_image(file); }, {"café 写真", "แมว🐈: "});
    check_error([&] { Classifier::load(folder / from_utf8("ß")); }, {"ß: "});
}

TEST_CASE("a detector loads from bytes at any alignment") {
    const TemporaryFolder folder;
    save_model(folder / "m", scripted_detector({"cat", "ball"}, 2));
    const std::string bytes = " " + read_file(folder / "m");
    const auto found =
        Detector::load_from_memory(std::string_view(bytes).substr(1)).detect(Image(80, 40));
    REQUIRE(found.size() == 1);
    CHECK(found[0].label == "ball");
    CHECK(found[0].box.x == doctest::Approx(10).epsilon(1e-3));
}

TEST_CASE("NaN is caught in a model, in its file and in its answer") {
    const TemporaryFolder folder;
    ClassifierModel model = tiny_model();
    const Metadata metadata = describe(
        "mobilenet_v2", {model.network.backbone.config, model.preprocessing, model.labels, ""});
    model.network.classifier.bias.value[1] = not_a_number();
    check_error([&] { save_model(folder / "m", model); }, {"classifier.bias holds NaN"});
    const std::string bytes = to_safetensors(model.network.tensors(), metadata);
    check_error([&] { Classifier::load_from_memory(bytes); }, {"classifier.bias holds NaN"});
    check_error([&] { Classifier(model).classify(Image(8, 8)); }, {"NaN"});
    check_error([] { json_number(not_a_number()); }, {"NaN"});
}

}  // namespace platform
