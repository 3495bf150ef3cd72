// The files and the expected values come from tests/reference/generate_torch_checkpoints.py.

#include <glassnet/io/image_file.hpp>
#include <glassnet/vision/preprocess.hpp>

#include "../support/tensors.hpp"
#include "graphs.hpp"

using namespace glassnet;
using test::check_failure;

namespace {

struct TorchCheckpoints : test::Conversion {
    test::MaybePath made = test::reference_file("checkpoints");
    std::string names = file_with("names.txt", "ant\nbee\ncow\n");

    std::vector<std::string> usual(std::vector<std::string> more = {}) const {
        more.insert(more.end(), {"--like", "mobilenet_v2_torchvision_v1", "--labels", names});
        return more;
    }

    /// From the photo to the logits, or to the embedding of a model without classes.
    ClassifierModel check_answer(const std::string& name) const {
        ClassifierModel ours = load_classifier_model(model);
        const Tensor<float> x =
            preprocess(read_image(*test::shared_data("photos/chelsea.png")), ours.preprocessing);
        const Tensor<float> y =
            ours.labels.empty() ? ours.network.embed(x) : ours.network.forward(x);
        const double error =
            test::relative_error(y, Safetensors::read(*made / "answers.safetensors").tensor(name));
        MESSAGE(name, ": relative error ", error);
        CHECK(error < 1e-4);
        return ours;
    }

    /// Whether the last conversion gave exactly this network.
    bool has_weights_of(const ClassifierModel& expected) const {
        return to_safetensors(stored_tensors(load_classifier_model(model))) ==
               to_safetensors(stored_tensors(expected));
    }
};

}  // namespace

TEST_SUITE_BEGIN("slow");

TEST_CASE_FIXTURE(TorchCheckpoints, "torchvision's weights convert however a script saved them") {
    if (!made) return;
    convert(*made / "plain.pth", usual());
    const ClassifierModel plain = check_answer("torchvision");
    for (const std::string file :
         {"legacy.pth", "training.pth.tar", "training_legacy.pth", "protocol5.pt", ".น้ำหนัก.pth",
          "channels_last.pth", "shared.pth", "double.pth", "tv.safetensors"}) {
        CAPTURE(file);
        CHECK(convert(*made / file, usual()).err.empty());
        CHECK(has_weights_of(plain));
    }
    for (const std::string name : {"half", "bfloat16", "width_0.25", "width_1.3"}) {
        convert(*made / (name + ".pth"), usual());
        check_answer(name);
    }
    convert(*made / "plain.pth", {"--like", "mobilenet_v2_torchvision", "--labels", names});
    check_answer("torchvision_v2");
}

TEST_CASE_FIXTURE(TorchCheckpoints, "convert asks what a state dict leaves open") {
    if (!made) return;
    check_failure(attempt(*made / "plain.pth", {"--labels", names}), 1,
                  {"plain.pth", "--like mobilenet_v2_torchvision_v1"});
    check_failure(attempt(*made / "plain.pth", {"--like", "mobilenet_v2"}), 1,
                  {"3 classes", "--labels"});
    check_failure(attempt(*made / "missing.pth", usual()), 1,
                  {"features.7.conv.2.weight", "missing"});
    check_failure(attempt(*made / "two.pth", usual()), 1,
                  {"2 networks", "--key model\n", "--key model_ema.module"});
    check_failure(attempt(*made / "two.pth", usual({"--key", "ema"})), 1,
                  {"no MobileNetV2 under ema"});
    check_failure(attempt(*made / "wrapped.pth", usual()), 1, {"head.weight", "--key net"});
    check_failure(attempt(*made / "deep_head.pth", usual()), 1,
                  {"several layers", "--key features"});
    check_failure(attempt(*made / "sigmoid.pth", usual()), 1, {"one output", "two names"});
    CHECK_FALSE(std::filesystem::exists(model));

    convert(*made / "two.pth", usual({"--key", "model_ema"}));
    check_answer("bfloat16");
    convert(*made / "two.pth", usual({"--key", "model"}));
    const ClassifierModel plain = check_answer("torchvision");
    test::check_words(convert(*made / "wrapped.pth", usual({"--key", "net"})).err,
                      {"passed over", "head.bias"});
    CHECK(has_weights_of(plain));

    const std::string steps =
        file_with("steps.json", "\xEF\xBB\xBF" + preprocessing_to_json(plain.preprocessing));
    convert(*made / "deep_head.pth", {"--like", steps, "--key", "features"});
    const ClassifierModel features = check_answer("features");
    convert(*made / "features.pth", {"--like", steps});
    CHECK(has_weights_of(features));
    test::check_words(convert(*made / "apart.pth", {"--like", steps}).err,
                      {"passed over", "head.1.weight"});
    CHECK(has_weights_of(features));
    check_failure(attempt(GLASSNET_SOURCE_DIR "/tests/reference/values/graphs/classifier.pb",
                          {"--key", "model"}),
                  1, {"classifier.pb", "--key is for PyTorch"});
    convert(*made / "sigmoid.pth", {"--like", steps, "--labels", file_with("two.txt", "no\nyes")});
    check_answer("sigmoid");
}

TEST_CASE_FIXTURE(TorchCheckpoints, "timm's .bin files need no hints") {
    if (!made) return;
    test::check_words(convert(*made / "published.bin").out,
                      {"mobilenetv2_100.ra_in1k", "from tench to"});
    check_answer("published");
    convert(*made / "timm");
    const ClassifierModel from_folder = check_answer("timm");
    CHECK(from_folder.labels == std::vector<std::string>{"cat", "แมว"});
    convert(*made / "timm/pytorch_model.bin");
    CHECK(has_weights_of(from_folder));
}

TEST_CASE_FIXTURE(TorchCheckpoints, "transformers' folders give transformers' answers") {
    if (!made) return;
    convert(*made / "google");
    CHECK(check_answer("google").labels.at(10) == "class 10");
    check_failure(attempt(*made / "trainer"), 1, {"3 classes", "--labels"});
    convert(*made / "trainer", {"--labels", names});
    check_answer("trainer");
    convert(*made / "base");
    check_answer("base");
    check_failure(attempt(*made / "narrow"), 1, {"shortcut"});

    const std::string alone = file_with("alone", read_file(*made / "base/model.safetensors"));
    check_failure(attempt(alone), 1, {"preprocessor_config.json", "--like"});
    check_failure(attempt(alone, {"--like", "mobilenet_v2"}), 1, {"how its network pads"});
    convert(alone, {"--like", "mobilenet_v2_transformers"});
    check_answer("base");
}

TEST_SUITE_END();
