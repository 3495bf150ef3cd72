#pragma once

#include <compare>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glassnet/core/error.hpp>

#include "array.hpp"

/// TensorFlow's GraphDef, whether it came as a protocol buffer or as TensorFlow.js's JSON.
namespace glassnet::cli::tensorflow {

/// The numbers of TensorFlow's `DataType`.
enum class Type { float32 = 1, float64 = 2, int32 = 3, uint8 = 4, int64 = 9 };

/// A single value is a list of one. Flags, types and a shape's sizes are numbers.
struct Attribute {
    std::vector<double> numbers;
    std::vector<std::string> texts;
};

/// One of a node's outputs.
struct Port {
    int node = 0, output = 0;
    auto operator<=>(const Port&) const = default;
};

struct Node {
    std::string name, op;
    std::vector<std::string> input_names;  ///< As stored: "name", "name:1", or "^name".
    std::map<std::string, Attribute> attributes;
    std::optional<Array> value;  ///< A `Const`'s numbers.

    // `Graph` fills these in. They lead past nodes that only hand a value on.
    std::vector<Port> inputs;
    std::vector<int> readers;

    bool is(std::initializer_list<std::string_view> ops) const;
    bool is_convolution() const;

    /// Throws if there is none.
    Port input(int i) const;

    /// A missing attribute is 0 or empty.
    double number(const std::string& key) const;
    Axes integers(const std::string& key) const;
    std::vector<std::string> texts(const std::string& key) const;
    std::string text(const std::string& key) const;
    bool has_type(const std::string& key, Type type) const;
};

/// An error that already names its node.
struct Misfit : Error {
    Misfit(const Node& node, const std::string& reason);
};

/// Runs `action`, and lays any error that names no node at this one's door.
template <class Action>
auto at_node(const Node& node, const Action& action) {
    try {
        return action();
    } catch (const Misfit&) {
        throw;
    } catch (const Error& error) {
        throw Misfit(node, error.what());
    }
}

class Graph {
public:
    static constexpr int max_nodes = 100'000;
    static constexpr int max_depth = 200;  ///< Of a chain of identities or of computed constants.

    /// Connects the nodes. They may come in any order, and form loops.
    explicit Graph(std::vector<Node> nodes);

    int size() const { return static_cast<int>(nodes_.size()); }
    const Node& operator[](int node) const { return nodes_[node]; }
    const Node& operator[](Port port) const { return nodes_[port.node]; }

    /// The nodes that get values from these, these included, nearest first. A shape is no value.
    std::vector<int> downstream(std::vector<int> nodes) const;

private:
    std::vector<Node> nodes_;
};

/// For readers: appends an empty node, unless there are too many.
Node& add_node(std::vector<Node>& nodes);

}  // namespace glassnet::cli::tensorflow
