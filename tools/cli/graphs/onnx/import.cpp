#include "import.hpp"

#include "../graph_settings.hpp"
#include "own_export.hpp"
#include "reader.hpp"
#include "walk.hpp"

namespace glassnet::cli {
namespace {

void convert_onnx(const Checkpoint& checkpoint, const std::string& file, std::string_view content,
                  const Hints& hints, const std::filesystem::path& output) {
    const std::string folder = file.substr(0, file.rfind('/') + 1);  // within an archive
    const auto beside = [&](const std::string& name) { return checkpoint.read(folder + name); };
    const BuiltModel built = naming_errors(checkpoint.path_of(file), [&] {
        return onnx::import_model(onnx::read_model(content, beside), hints);
    });
    built.save(output);
}

}  // namespace

BuiltModel onnx::import_model(const Model& model, const Hints& hints) {
    if (model.opset < 7) throw Error("its opset is older than 7; export it again with a newer one");
    for (const Node& node : model.nodes) {
        const bool quantised = node.op.find("uantizeLinear") != std::string::npos ||
                               node.op.find("QLinear") != std::string::npos ||
                               node.op.ends_with("Integer");
        if (!quantised) continue;
        throw Error("this model is quantised (node \"" + node.name.substr(0, 200) + "\" is a " +
                    node.op.substr(0, 100) +
                    "); convert the float model that it was made from, and run that with "
                    "--precision int16");
    }
    if (is_own_export(model)) return import_own_export(model, hints);
    return build_model(list_convolutions(model, model.output_names(), usual_preprocessing(hints)),
                       hints);
}

Format onnx_format() { return {onnx::is_onnx_model, convert_onnx}; }

}  // namespace glassnet::cli
