#include "../graphs/onnx/export.hpp"

#include <glassnet/io/picture_files.hpp>

#include "../frame/terminal.hpp"
#include "../graphs/onnx/writer.hpp"
#include "../torch/timm_export.hpp"
#include "../weights/fetch.hpp"
#include "table.hpp"

namespace glassnet::cli {
namespace {

/// For example "  output scores [1, 1000]".
std::string terminal_lines(const std::string& kind, const std::vector<onnx::Terminal>& terminals) {
    std::string text;
    for (const onnx::Terminal& one : terminals) {
        text += "  " + kind + ": " + one.name + " " + to_string(Shape(one.shape)) + "\n";
    }
    return text;
}

/// Returns what the user must know to run the file.
std::string export_onnx(const Safetensors& file, const std::filesystem::path& output) {
    const onnx::Model graph = architecture_of(file) == "ssdlite"
                                  ? onnx::export_model(load_detector_model(file))
                                  : onnx::export_model(load_classifier_model(file));
    write_file(output, onnx::write_model(graph));
    return terminal_lines("input", graph.inputs) +
           "    red, green and blue from 0 to 255; the graph applies the mean and the deviation\n" +
           terminal_lines("output", graph.outputs) +
           "  preprocessing: " + graph.metadata.at("preprocessing") + "\n";
}

bool holds_model(const std::filesystem::path& path) {
    try {
        return std::filesystem::is_regular_file(path) && is_model_file(Safetensors::read(path));
    } catch (const Error&) {
        return false;
    }
}

/// Returns the Python program that runs the file.
std::string export_state_dict(const Safetensors& file, const std::filesystem::path& output) {
    if (architecture_of(file) == "ssdlite") file.fail("timm has no detectors; export it as .onnx");
    if (holds_model(output)) {
        throw Error(output.string() + ": a glassnet model is here; choose another output");
    }
    return torch::export_for_timm(load_classifier_model(file), output);
}

int run_export(const Arguments& arguments) {
    const std::filesystem::path output = arguments.text("output");
    const std::string extension = lower_case(output.extension().string());
    if (extension != ".onnx" && extension != ".safetensors" && extension != ".pth") {
        throw UsageError(
            "the output's name must end in .onnx, or for timm in .safetensors or .pth");
    }

    const std::filesystem::path source = resolve_model(arguments.operands[0]);
    refuse_to_overwrite(source, output);
    const Safetensors file = Safetensors::read(source);
    if (extension == ".onnx") {
        print(printable(output.string()) + "\n" + export_onnx(file, output));
    } else {
        print(export_state_dict(file, output));
    }
    return 0;
}

}  // namespace

Command export_command() {
    return {"export",
            "MODEL",
            "Write a classifier or a detector for other runtimes",
            "glassnet export birds.safetensors -o birds.onnx",
            {{"o,output", "FILE",
              "The file to write: NAME.onnx, or for timm NAME.safetensors or NAME.pth"}},
            run_export};
}

}  // namespace glassnet::cli
