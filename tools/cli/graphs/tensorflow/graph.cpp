#include "graph.hpp"

#include <charconv>
#include <utility>

namespace glassnet::cli::tensorflow {
namespace {

bool hands_on(const Node& node) {
    return node.is({"Identity", "StopGradient", "Snapshot", "Enter"}) && !node.inputs.empty();
}

void connect(Node& node, const std::map<std::string_view, int>& by_name) {
    for (const std::string_view text : node.input_names) {
        if (text.starts_with('^')) continue;  // it only says what runs first
        const std::string_view name = text.substr(0, text.find(':'));
        int output = 0;
        if (name != text) std::from_chars(text.data() + name.size() + 1, &text.back() + 1, output);
        if (!by_name.contains(name) || output < 0) {
            throw Misfit(node, "it reads \"" + std::string(text) + "\", which the graph lacks");
        }
        node.inputs.push_back({by_name.at(name), output});
    }
}

}  // namespace

bool Node::is_convolution() const {
    return is({"Conv2D", "_FusedConv2D", "DepthwiseConv2dNative", "FusedDepthwiseConv2dNative",
               "_FusedDepthwiseConv2dNative"});
}

Port Node::input(int i) const {
    if (i >= std::ssize(inputs)) throw Misfit(*this, "it has too few inputs");
    return inputs[i];
}

bool Node::has_type(const std::string& key, Type type) const {
    return number(key) == static_cast<int>(type);
}

Graph::Graph(std::vector<Node> nodes) : nodes_(std::move(nodes)) {
    std::map<std::string_view, int> by_name;
    for (int i = 0; i < size(); ++i) {
        if (!by_name.emplace(nodes_[i].name, i).second) throw Misfit(nodes_[i], "it comes twice");
    }
    for (Node& node : nodes_) connect(node, by_name);
    for (int i = 0; i < size(); ++i) {
        if (hands_on(nodes_[i])) continue;
        for (Port& port : nodes_[i].inputs) {
            for (int depth = 0; hands_on(nodes_[port.node]); ++depth) {
                if (depth == max_depth) throw Misfit(nodes_[i], "over 200 identities lead to it");
                port = nodes_[port.node].inputs[0];
            }
            if (!nodes_[i].is({"Shape", "Size", "Rank"})) nodes_[port.node].readers.push_back(i);
        }
    }
}

std::vector<int> Graph::downstream(std::vector<int> nodes) const {
    std::vector<bool> seen(nodes_.size());
    for (const int node : nodes) seen[node] = true;
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        for (const int reader : nodes_[nodes[next]].readers) {
            if (!seen[reader]) nodes.push_back(reader);
            seen[reader] = true;
        }
    }
    return nodes;
}

}  // namespace glassnet::cli::tensorflow
