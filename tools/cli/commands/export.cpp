#include "../graphs/onnx/export.hpp"

#include <glassnet/io/picture_files.hpp>

#include "../frame/terminal.hpp"
#include "../graphs/onnx/writer.hpp"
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

int run_export(const Arguments& arguments) {
    const std::filesystem::path output = arguments.text("output");
    const std::string extension = lower_case(output.extension().string());
    if (extension != ".onnx") throw UsageError("the output's name must end in .onnx");

    const std::filesystem::path source = resolve_model(arguments.operands[0]);
    refuse_to_overwrite(source, output);
    const std::string advice = export_onnx(Safetensors::read(source), output);
    print(printable(output.string()) + "\n" + advice);
    return 0;
}

}  // namespace

Command export_command() {
    return {"export",
            "MODEL",
            "Write a classifier or a detector for other runtimes",
            "glassnet export birds.safetensors -o birds.onnx",
            {{"o,output", "FILE", "The file to write: NAME.onnx"}},
            run_export};
}

}  // namespace glassnet::cli
