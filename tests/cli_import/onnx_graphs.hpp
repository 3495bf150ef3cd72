#pragma once

#include <cli/graphs/onnx/import.hpp>
#include <cli/graphs/onnx/reader.hpp>

#include "graphs.hpp"

namespace glassnet::test {

namespace ox = cli::onnx;

inline ox::Model read_onnx(std::string_view content) {
    return ox::read_model(content, cli::checkpoint_in_memory("", {{"data", "12345678"}}).read);
}

/// A graph that is open to changes; by default, the one of tests/reference/tiny_onnx.py.
struct OnnxGraph {
    ox::Model graph = read_onnx(read_file(tiny_graph_file("classifier.onnx")));
    cli::Hints hints = {.labels = std::vector<std::string>{"a", "b", "c"},
                        .like = &cli::entry_named("mobilenet_v2")};

    ox::Node& operator[](const std::string& name) { return node_named(graph.nodes, name); }

    cli::BuiltModel build() const { return ox::import_model(graph, hints); }

    void check_refusal(const std::string& node, const std::string& reason) const {
        check_error([&] { build(); }, {"node \"" + node + "\"", reason});
    }
};

}  // namespace glassnet::test
