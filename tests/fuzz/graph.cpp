// Frozen graphs, TensorFlow.js and ONNX models, label maps. Seeds: tests/reference/values/graphs/
#include <cli/graphs/build_model.hpp>
#include <cli/graphs/onnx/import.hpp>
#include <cli/graphs/onnx/reader.hpp>
#include <cli/graphs/tensorflow/frozen_graph.hpp>
#include <cli/graphs/tensorflow/label_map.hpp>
#include <cli/graphs/tensorflow/tfjs_graph.hpp>
#include <cli/graphs/tensorflow/walk.hpp>

#include "harness.hpp"

void read_untrusted(std::string_view bytes) {
    using namespace glassnet::cli;
    using namespace glassnet::cli::tensorflow;
    if (is_label_map(bytes)) {
        parse_label_map(bytes);
        return;
    }
    const auto shard = [](const std::string& name) {
        return std::string(name == "one" ? 4 : 9, 0);
    };
    const Hints hints = {.like = find_entry("mobilenet_v2_google")};
    if (onnx::is_onnx_model(bytes)) {
        onnx::import_model(onnx::read_model(bytes, shard),
                           {std::vector<std::string>{"a", "b", "c"}, hints.like});
        return;
    }
    const Graph graph(is_tfjs_model(bytes) ? read_tfjs_graph(bytes, shard)
                                           : read_frozen_graph(bytes));
    build_model(list_convolutions(graph), hints);
}
