// The files and ONNX Runtime's answers come from tests/reference/generate_torch_onnx.py.

#include <glassnet/layers/softmax.hpp>
#include <glassnet/models/folded_norm.hpp>
#include <glassnet/vision/preprocess.hpp>

#include "../support/pictures.hpp"
#include "../support/tensors.hpp"
#include "graphs.hpp"

using namespace glassnet;

namespace {

struct OnnxFiles : test::Conversion {
    test::MaybePath made = test::reference_file("onnx");

    std::string names(int count) const {
        std::string text;
        for (int i = 0; i < count; ++i) text += "class" + std::to_string(i) + "\n";
        return file_with("names.txt", text);
    }

    ClassifierModel check(const std::string& file, const std::vector<std::string>& options) const {
        const std::string name = file.substr(0, file.find('.'));
        convert(*made / file, options);
        ClassifierModel found = load_classifier_model(model);
        Preprocessing whole = found.preprocessing;
        whole.short_side = 0;
        Tensor<float> y = found.network.forward(
            preprocess(test::noise_picture(whole.width, whole.height), whole));
        if (name == "camera" || name == "sigmoid") y = Softmax<float>().forward(y);
        const Safetensors answers = Safetensors::read(*made / "answers.safetensors");
        const double error = test::relative_error(y, answers.tensor<float>(name));
        MESSAGE(file, ": relative error ", error);
        CHECK(error < 1e-4);
        return found;
    }
};

}  // namespace

TEST_CASE_FIXTURE(OnnxFiles, "PyTorch's ONNX files give ONNX Runtime's answers" *
                                 doctest::test_suite("slow")) {
    if (!made) return;
    for (const std::string file : {"opset7.onnx", "dynamo.onnx", "half.onnx"}) {
        const ClassifierModel narrow =
            check(file, {"--like", "mobilenet_v2", "--labels", names(7)});
        CHECK(narrow.network.backbone.config.width == 0.35);
        CHECK(is_folded(narrow.network.backbone.stem.norm) == (file != "opset7.onnx"));
    }
    CHECK(check("camera.onnx", {"--labels", names(7)}).preprocessing.mean == Preprocessing().mean);
    check("sigmoid.onnx", {"--like", "mobilenet_v2", "--labels", names(2)});
    const ClassifierModel wide =
        check("unfolded.onnx", {"--like", "mobilenet_v2", "--labels", names(2)});
    CHECK_FALSE(is_folded(wide.network.backbone.stem.norm));
    CHECK(check("zoo.tar.gz", {"--like", "mobilenet_v2_onnx"}).preprocessing.rounding ==
          Rounding::onnx_zoo);
    CHECK(check("timm.onnx", {"--like", "mobilenet_v2"}).preprocessing == Preprocessing());
    const ClassifierModel google =
        check("transformers.onnx", {"--like", "mobilenet_v2_transformers"});
    CHECK(google.network.backbone.config.padding == Padding::same);
}

TEST_CASE_FIXTURE(OnnxFiles,
                  "what an ONNX file leaves open is asked for" * doctest::test_suite("slow")) {
    if (!made) return;
    test::check_failure(attempt(*made / "opset7.onnx", {"--labels", names(7)}), 1,
                        {"opset7.onnx", "--like"});
    test::check_failure(attempt(*made / "opset7.onnx", {"--like", "mobilenet_v2"}), 1,
                        {"7 classes", "--labels"});
    test::check_failure(attempt(*made / "timm.onnx"), 1, {"--like"});
    test::check_failure(
        attempt(*made / "sigmoid.onnx", {"--like", "mobilenet_v2", "--labels", names(1)}), 1,
        {"two names"});
    const std::string alone = file_with("dynamo.onnx", read_file(*made / "dynamo.onnx"));
    test::check_failure(attempt(alone), 1, {"dynamo.onnx.data", "missing"});
    const std::string data = read_file(*made / "dynamo.onnx.data");
    file_with("dynamo.onnx.data", data.substr(0, data.size() / 2));
    test::check_failure(attempt(alone), 1, {"dynamo.onnx.data", "cut off"});
    CHECK_FALSE(std::filesystem::exists(model));
}
