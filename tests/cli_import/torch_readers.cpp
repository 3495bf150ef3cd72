// The files come from tests/reference/small_torch_files.py.

#include <cli/torch/configs.hpp>
#include <cli/torch/layouts.hpp>
#include <cli/torch/pth_file.hpp>

#include "../support/mutation.hpp"
#include "graphs.hpp"

using namespace glassnet;
using namespace std::string_literals;
using test::check_error;
using test::check_failure;
using test::Conversion;
using test::many_times;

namespace {

std::string small_pth(const std::string& name) {
    return test::source_file("tests/reference/values/torch") / name;
}

std::map<std::string, Tensor<float>> floats_in_pth(std::string_view bytes) {
    const cli::torch::PthFile file(bytes);
    std::map<std::string, Tensor<float>> loaded;
    for (const auto& [name, tensor] : file.tensors()) {
        if (tensor.floating) loaded[name] = tensor.load();
    }
    return loaded;
}

/// A legacy file with this program for its object, and a storage "0" that holds 0, 0, 0, 2.
std::string pth_around(const std::string& program) {
    const std::string storage = "(U\7storagectorch\nFloatStorage\nU\0010U\3cpuK\4NtQq\1"s + "0";
    return read_file(small_pth("legacy.pth")).substr(0, 15) + "N.N." + storage + program +
           ".]U\0010a." + "\4" + std::string(22, '\0') + "\x40";
}

/// A tensor in that storage; each part is pickled.
std::string pickled_view(const std::string& offset, const std::string& sizes,
                         const std::string& strides) {
    return "ctorch._utils\n_rebuild_tensor_v2\n(h\1" + offset + "(" + sizes + "t(" + strides +
           "ttR";
}

}  // namespace

TEST_CASE("a .pth file's tensors are found among objects that are never made") {
    for (const char* name : {"zip.pth", "legacy.pth", "legacy4.pth"}) {
        const std::string bytes = read_file(small_pth(name));
        CHECK(cli::torch::is_pth_file(bytes));
        const auto tensors = floats_in_pth(bytes);
        CHECK(tensors.size() == 2);
        CHECK((tensors.at("runs.0.model.turned") == Tensor<float>({3, 2}, {6, 9, 7, 10, 8, 11})));
        CHECK((tensors.at("runs.0.model.half") == Tensor<float>({3}, {0, 0.25, 0.5})));
    }
    CHECK_FALSE(std::filesystem::exists("made-by-a-pickle"));

    const std::string python2 =
        "ccollections\nOrderedDict\n](](U\1w" + pickled_view("K\2", "K\2", "K\1") + "ee\x85R";
    CHECK(floats_in_pth(pth_around(python2)).at("w").values == std::vector<float>{0, 2});
}

TEST_CASE("a tensor stays within its storage") {
    const auto check_view = [](const std::string& view, const std::string& reason) {
        check_error([&] { floats_in_pth(pth_around("]" + view + "a")); }, {reason});
    };
    const std::string huge = "\x8A\x08\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F", zero = "K\0"s;
    check_view(pickled_view("K\3", "K\2", "K\1"), "reaches past");
    check_view(pickled_view(huge, "K\1", "K\1"), "reaches past");
    check_view(pickled_view(zero, "K\2", huge), "reaches past");
    check_view(pickled_view(zero, huge + huge, zero + zero), "reaches past");
    check_view(pickled_view(zero, "K\4K\4", zero + zero), "reaches past");
    check_view(pickled_view("K\3", "K\2", "J\xFF\xFF\xFF\xFF"), "from 0 up");
    check_view(pickled_view(zero, "K\2K\2", "K\1"), "too short");
    check_view(pickled_view(zero, many_times("K\1", 5), ""), "4 axes");
}

TEST_CASE("a pickle past a limit is refused" * doctest::test_suite("slow")) {
    const auto check_program = [](const std::string& program, const std::string& reason) {
        check_error([&] { floats_in_pth(pth_around(program)); }, {reason});
    };
    check_program(many_times("(1", 2'000'000), "4,000,000 instructions");
    check_program(many_times("N", 1'000'000), "1,000,000 values");
    check_program("N" + many_times("\x85", 500'000), "32 deep");
    check_program("Nr\xFF\xFF\xFF\xFF", "too large");
    check_program(
        "(" + pickled_view("K\1", "K\1", "K\1") + "q\2" + many_times("h\2", 100'000) + "t",
        "100,000 tensors");
    // Written out, this would be 2^30 lists.
    CHECK(floats_in_pth(pth_around("N" + many_times("q\2h\2\x86", 30))).empty());
}

TEST_CASE("a damaged .pth file is read or refused") {
    for (const char* name : {"zip.pth", "legacy.pth", "legacy4.pth"}) {
        const std::string bytes = read_file(small_pth(name));
        CHECK(test::count_refused_mutations(bytes, 600, floats_in_pth) > 200);
        check_error([&] { floats_in_pth(bytes.substr(0, bytes.size() / 2)); }, {"copy it again"});
    }
}

TEST_CASE_FIXTURE(Conversion, "what is no state dict gets the way out") {
    check_failure(attempt(small_pth("whole.pth")), 1,
                  {"whole.pth", "whole pickled model", "state_dict()"});
    check_failure(attempt(small_pth("script.pt")), 1,
                  {"script.pt", "torch.jit.load", "state_dict()"});
    check_failure(attempt(small_pth("zip.pth")), 1,
                  {"zip.pth", "no MobileNetV2", "runs.0.model.half"});
    check_failure(attempt(file_with("a.h5", "\x89HDF\r\n\x1A\n")), 1,
                  {"a.h5", "Keras", "frozen.pb"});
    check_failure(attempt(file_with("a.tflite", "\x1C\0\0\0TFL3"s)), 1, {"a.tflite", "tf2onnx"});
    check_failure(attempt(folder.path), 1, {"a.h5: ", "a.tflite: "});
}

TEST_CASE("timm's backbone under a head of several layers gets the way out") {
    const cli::torch::SavedTensors tensors = {{"blocks.6.0.bn3.running_var", {}},
                                              {"classifier.0.weight", {}},
                                              {"classifier.2.weight", {}}};
    check_error([&] { cli::torch::take_network(tensors, ""); }, {"several layers", "Identity()"});
}

TEST_CASE("transformers' settings are followed or refused") {
    const auto steps = [](const char* json) {
        return cli::torch::read_image_processor(parse_json(json));
    };
    CHECK(steps("{}") == cli::entry_named("mobilenet_v2_transformers").preprocessing);
    CHECK(steps(R"({"size": 128, "crop_size": 96})") ==
          cli::entry_named("mobilenet_v2_transformers_035").preprocessing);
    check_error([&] { steps(R"({"do_center_crop": false})"); }, {"does neither"});
    check_error([&] { steps(R"({"size": {"height": 256, "width": 256}})"); }, {"does neither"});
    check_error([&] { steps(R"({"resample": 1})"); }, {"resample"});
    check_error([&] { steps(R"({"image_processor_type": "ConvNextImageProcessor"})"); },
                {"ConvNext"});

    const auto check_setting = [](const std::string& setting, const std::string& reason) {
        const Json config = parse_json(R"({"model_type": "mobilenet_v2", )" + setting + "}");
        check_error([&] { cli::torch::read_transformers_config(config, 2); }, {reason});
    };
    check_setting(R"("hidden_act": "gelu")", "gelu");
    check_setting(R"("output_stride": 8)", "output_stride");
    check_setting(R"("problem_type": "multi_label_classification")", "problem_type");
    check_setting(R"("id2label": {"0": "a"})", "1 classes");
    check_setting(R"("id2label": {"0": "a", "2": "c"})", "no class 1");
}
