// The expected values come from tests/reference/generate_tf_classifiers.py.

#include <glassnet/io/image_file.hpp>
#include <glassnet/models/folded_norm.hpp>
#include <glassnet/vision/preprocess.hpp>

#include "../support/tensors.hpp"
#include "graphs.hpp"

using namespace glassnet;
using test::Conversion;

namespace {

/// Compares the logits, or the embedding of a model without classes.
void check_as_tensorflow(const std::string& file, const std::string& name) {
    const auto answers = test::reference_file("tensorflow/classifiers.safetensors");
    const auto photo = test::shared_data("photos/coffee.png");
    if (!answers || !photo) return;
    const ClassifierModel model = load_classifier_model(file);
    const Tensor<float> x = preprocess(read_image(*photo), model.preprocessing);
    const Tensor<float> y =
        model.labels.empty() ? model.network.embed(x) : model.network.forward(x);
    const double error = test::relative_error(y, Safetensors::read(*answers).tensor<float>(name));
    MESSAGE(name, ": relative error ", error);
    CHECK(error < 1e-4);
}

}  // namespace

TEST_CASE_FIXTURE(Conversion, "the 0.35 MobileNetV2 gives TensorFlow's embedding") {
    const auto source = test::shared_data("checkpoints/mobilenet_v2_035_tfjs");
    if (!source) return;
    test::check_words(convert(*source).err, {"does not resize"});
    check_as_tensorflow(model, "hub");
    CHECK(load_classifier_model(model).network.backbone.config.width == 0.35);
    const std::string from_folder = read_file(model);
    convert(*source / "model.json");
    CHECK((read_file(model) == from_folder));
}

TEST_CASE_FIXTURE(Conversion, "folded weights can be fine-tuned" * doctest::test_suite("slow")) {
    const auto source = test::shared_data("checkpoints/mobilenet_v2_035_tfjs");
    const auto flowers = test::shared_data("flowers");
    if (!source || !flowers) return;
    convert(*source);
    const std::string tuned = folder / "tuned.safetensors";
    const test::Outcome outcome = test::run_glassnet(
        {"train", *flowers, "-o", tuned, "--model", model, "--epochs", "3", "--json"});
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    CHECK(outcome.json().back()["top1"].get<double>() > 0.75);
    CHECK(outcome.json().back()["loss"].get<double>() <
          outcome.json().front()["loss"].get<double>());
    CHECK(is_folded(load_classifier_model(tuned).network.backbone.stem.norm));
}

TEST_CASE_FIXTURE(Conversion, "the other forms of MobileNetV2 give TensorFlow's answers" *
                                  doctest::test_suite("slow")) {
    const auto made = test::reference_file("tensorflow");
    if (!made) return;
    const std::vector<std::string> like_google = {"--like", "mobilenet_v2_google"};

    convert(*made / "quantised");
    check_as_tensorflow(model, "quantised");

    convert(*made / "tfjs_2018", like_google);
    check_as_tensorflow(model, "tfjs_2018");

    convert(*made / "slim.pb", like_google);
    check_as_tensorflow(model, "slim");
    ClassifierModel slim = load_classifier_model(model);
    CHECK(count_parameters(slim.network.tensors()) == 3'504'872);
    CHECK(slim.labels[967] == "espresso");

    convert(*made / "keras.pb",
            {"--like", "mobilenet_v2_google", "--labels", file_with("names.txt", "a\nb\nc\n")});
    check_as_tensorflow(model, "keras");
}
