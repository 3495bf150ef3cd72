#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <cli/graphs/build_model.hpp>
#include <cli/graphs/tensorflow/frozen_graph.hpp>
#include <cli/graphs/tensorflow/walk.hpp>

#include "../cli/run.hpp"
#include "../support/data.hpp"
#include "../support/errors.hpp"

namespace glassnet::test {

namespace tf = cli::tensorflow;

inline std::filesystem::path tiny_graph_file(const std::string& name) {
    return source_file("tests/reference/values/graphs") / name;
}

inline std::string many_times(const std::string& part, int count) {
    std::string whole;
    for (int i = 0; i < count; ++i) whole += part;
    return whole;
}

template <class Node>
Node& node_named(std::vector<Node>& nodes, const std::string& name) {
    const auto found = std::find_if(nodes.begin(), nodes.end(),
                                    [&](const Node& node) { return node.name == name; });
    REQUIRE_MESSAGE(found != nodes.end(), name);
    return *found;
}

/// One of the graphs that tests/reference/tiny_graphs.py describes, open to changes.
struct TinyGraph {
    std::vector<tf::Node> nodes;
    cli::Hints hints;

    explicit TinyGraph(const std::string& name)
        : nodes(tf::read_frozen_graph(read_file(tiny_graph_file(name + ".pb")))) {
        hints.labels = name == "detector" ? std::vector<std::string>{"a", "b", "c"}
                                          : cli::entry_named("mobilenet_v2").labels;
    }

    tf::Node& operator[](const std::string& name) { return node_named(nodes, name); }

    void add(const std::string& name, const std::string& op, std::vector<std::string> inputs) {
        tf::Node& node = cli::add_node(nodes);
        node.name = name;
        node.op = op;
        node.input_names = std::move(inputs);
    }

    cli::BuiltModel build() const {
        return cli::build_model(tf::list_convolutions(tf::Graph(nodes)), hints);
    }
    ClassifierModel classifier() const { return std::get<ClassifierModel>(build().model); }
    DetectorModel detector() const { return std::get<DetectorModel>(build().model); }

    void check_refusal(const std::string& node, const std::string& reason) const {
        check_error([&] { build(); }, {"node \"" + node + "\"", reason});
    }
};

/// Runs `glassnet convert` into a folder of its own.
struct Conversion {
    TemporaryFolder folder;
    std::string model = folder / "model.safetensors";

    Outcome attempt(const std::string& source, std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"convert", source, "-o", model});
        return run_glassnet(options);
    }

    Outcome convert(const std::string& source, const std::vector<std::string>& options = {}) const {
        Outcome outcome = attempt(source, options);
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        return outcome;
    }

    std::string file_with(const std::string& name, std::string_view content) const {
        write_file(folder / name, content);
        return folder / name;
    }
};

}  // namespace glassnet::test
