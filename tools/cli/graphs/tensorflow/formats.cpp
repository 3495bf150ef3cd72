// How `convert` gets from TensorFlow's two kinds of file to a model file.

#include "../../weights/convert.hpp"
#include "../build_model.hpp"
#include "frozen_graph.hpp"
#include "tfjs_graph.hpp"
#include "walk.hpp"

namespace glassnet::cli {
namespace {

using ReadNodes = std::function<std::vector<tensorflow::Node>()>;

void convert_graph(const std::string& name, const ReadNodes& read, const Hints& hints,
                   const std::filesystem::path& output) {
    const BuiltModel built = naming_errors(name, [&] {
        const ConvolutionList list = tensorflow::list_convolutions(tensorflow::Graph(read()));
        return build_model(list, hints);
    });
    built.save(output);
}

void convert_frozen_graph(const Checkpoint& checkpoint, const std::string& file,
                          std::string_view content, const Hints& hints,
                          const std::filesystem::path& output) {
    const auto read = [&] { return tensorflow::read_frozen_graph(content); };
    convert_graph(checkpoint.path_of(file), read, hints, output);
}

void convert_tfjs(const Checkpoint& checkpoint, const std::string& file, std::string_view content,
                  const Hints& hints, const std::filesystem::path& output) {
    const std::string folder = file.substr(0, file.rfind('/') + 1);  // within an archive
    const auto shard = [&](const std::string& name) { return checkpoint.read(folder + name); };
    const auto read = [&] { return tensorflow::read_tfjs_graph(content, shard); };
    convert_graph(checkpoint.path_of(file), read, hints, output);
}

}  // namespace

Format frozen_graph_format() { return {tensorflow::is_frozen_graph, convert_frozen_graph}; }
Format tfjs_format() { return {tensorflow::is_tfjs_model, convert_tfjs}; }

}  // namespace glassnet::cli
