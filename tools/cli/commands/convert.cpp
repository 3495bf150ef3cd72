#include "../weights/convert.hpp"

#include <glassnet/io/model_description.hpp>

#include "../frame/terminal.hpp"
#include "../weights/like.hpp"
#include "table.hpp"

namespace glassnet::cli {
namespace {

/// A converted model can be made again; one that the user trained perhaps cannot.
bool holds_own_model(const std::filesystem::path& path) {
    try {
        const std::string origin = read_description(Safetensors::read(path)).origin;
        return origin.starts_with("taught by glassnet") ||
               origin.starts_with("trained by glassnet");
    } catch (const Error&) {
        return false;
    }
}

int run_convert(const Arguments& arguments) {
    const std::filesystem::path output = arguments.text("output");
    if (std::filesystem::is_regular_file(output) && holds_own_model(output)) {
        throw Error(output.string() + ": a model that you trained is here; choose another output");
    }
    Hints hints;
    CatalogueEntry like;
    if (arguments.has("like")) {
        like = read_like(arguments.text("like"), output);
        hints.like = &like;
    }
    if (arguments.has("key")) hints.key = arguments.text("key");
    if (arguments.has("labels")) {
        refuse_to_overwrite(arguments.text("labels"), output);
        hints.read_labels_from(arguments.text("labels"));
    }
    convert_checkpoint(open_checkpoint(arguments.operands[0], output), hints, output);

    ModelDescription model = read_description(Safetensors::read(output));
    std::erase(model.labels, "");  // a detector's unused ids
    std::string text = printable(output.string()) + "\n  origin: " + printable(model.origin) +
                       "\n  preprocessing: " + preprocessing_to_json(model.preprocessing) +
                       "\n  classes: " + std::to_string(model.labels.size());
    if (model.labels.size() == 1) text += ", " + printable(model.labels.front());
    if (model.labels.size() > 1) {
        text += ", from " + printable(model.labels.front() + " to " + model.labels.back());
    }
    print(text + "\n");
    return 0;
}

}  // namespace

Command convert_command() {
    return {
        "convert",
        "SOURCE",
        "Turn published weights, a file, folder or archive, into a model file",
        "glassnet convert birds/ --labels birds.txt -o birds.safetensors",
        {{"o,output", "FILE", "The model file to write"},
         {"labels", "FILE", "The class names: one a line, or TensorFlow's label map"},
         {"like", "NAME", "Take what the source does not state from this catalogue entry or file"},
         {"key", "NAME", "Which network to take, if a PyTorch file holds several"}},
        run_convert};
}

}  // namespace glassnet::cli
