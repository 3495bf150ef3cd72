#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <glassnet/core/error.hpp>

#include "array.hpp"

namespace glassnet::cli {

/// A single value is a list of one. Flags, types and a shape's sizes are numbers.
struct Attribute {
    std::vector<double> numbers;
    std::vector<std::string> texts = {};

    bool operator==(const Attribute&) const = default;
};

/// What a node has in any framework's graph.
struct BasicNode {
    std::string name = {}, op = {};
    std::vector<std::string> input_names = {};
    std::map<std::string, Attribute> attributes = {};

    bool is(std::initializer_list<std::string_view> ops) const;

    /// A missing attribute is empty.
    double number(const std::string& key, double fallback = 0) const;
    int integer(const std::string& key, int fallback = 0) const;
    Axes integers(const std::string& key) const;
    std::vector<std::string> texts(const std::string& key) const;
    std::string text(const std::string& key) const;
};

/// An error that already names its node.
struct Misfit : Error {
    Misfit(const BasicNode& node, const std::string& reason);
};

/// Throws that the node's operation has no place where it stands.
[[noreturn]] void refuse(const BasicNode& node);

/// Runs `action`, and lays any error that names no node at this one's door.
template <class Action>
auto at_node(const BasicNode& node, const Action& action) {
    try {
        return action();
    } catch (const Misfit&) {
        throw;
    } catch (const Error& error) {
        throw Misfit(node, error.what());
    }
}

/// For readers: appends an empty node, unless there are too many.
template <class Node>
Node& add_node(std::vector<Node>& nodes) {
    if (nodes.size() == 100'000) throw Error("the graph has more than 100,000 nodes");
    return nodes.emplace_back();
}

}  // namespace glassnet::cli
