#include <algorithm>

#include <glassnet/io/classifier_model.hpp>
#include <glassnet/io/detector_model.hpp>
#include <glassnet/models/ssdlite_summary.hpp>

#include "../frame/terminal.hpp"
#include "../weights/fetch.hpp"
#include "table.hpp"

namespace glassnet::cli {
namespace {

/// For example "112 x 112 x 32": one picture's share of a batch.
std::string without_batch(const Shape& shape) {
    std::string text;
    for (int axis = 1; axis < shape.rank; ++axis) {
        text += (axis > 1 ? " x " : "") + std::to_string(shape[axis]);
    }
    return text;
}

std::string summary_row(const std::string& layer, const std::string& kind,
                        const std::string& output, const std::string& parameters,
                        const std::string& multiply_adds) {
    return padded(layer, 30) + padded(kind, 23) + padded(output, -15) + padded(parameters, -12) +
           padded(multiply_adds, -15) + "\n";
}

int run_summary(const Arguments& arguments) {
    const Safetensors file = Safetensors::read(resolve_model(arguments.operands[0]));
    const std::string& architecture = architecture_of(file);
    if (architecture != "ssdlite") expect_architecture(file, "mobilenet_v2");
    const ModelDescription about = read_description(file);
    const Preprocessing& input = about.preprocessing;
    const auto is_used = [](const std::string& label) { return !label.empty(); };
    std::string text =
        architecture + " of width " + json_number(about.backbone.width) + ", on pictures of " +
        without_batch({1, input.height, input.width, 3}) + ", with " +
        with_commas(std::count_if(about.labels.begin(), about.labels.end(), is_used)) + " classes";
    Summary summary;
    if (architecture == "ssdlite") {
        const DetectorModel model = load_detector_model(file);
        summary = summarise(model.network, input.height, input.width);
        text += " and " + with_commas(model.anchors().size()) + " anchors";
    } else {
        summary = summarise(load_classifier_model(file).network, input.height, input.width);
    }

    text += "\n";
    if (!about.origin.empty()) text += printable(about.origin) + "\n";
    text += "\n" + summary_row("Layer", "Kind", "Output", "Parameters", "Multiply-adds");
    for (const LayerSummary& layer : summary.layers) {
        text += summary_row(layer.name, layer.kind, without_batch(layer.output),
                            with_commas(layer.parameters), with_commas(layer.multiply_adds));
    }
    print(text + "\n" + with_commas(summary.parameters()) + " parameters, " +
          with_commas(summary.multiply_adds()) + " multiply-adds\n");
    return 0;
}

}  // namespace

Command summary_command() {
    return {"summary",
            "MODEL",
            "List each layer's shape, parameters and multiply-adds",
            "glassnet summary mobilenet_v2",
            {},
            run_summary};
}

}  // namespace glassnet::cli
