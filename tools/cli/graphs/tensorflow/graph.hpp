#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "../node.hpp"

/// TensorFlow's GraphDef, whether it came as a protocol buffer or as TensorFlow.js's JSON.
namespace glassnet::cli::tensorflow {

/// The numbers of TensorFlow's `DataType`.
enum class Type { float32 = 1, float64 = 2, int32 = 3, uint8 = 4, int64 = 9 };

/// One of a node's outputs.
struct Port {
    int node = 0, output = 0;
    auto operator<=>(const Port&) const = default;
};

/// Its inputs are stored as "name", "name:1", or "^name".
struct Node : BasicNode {
    std::optional<Array> value;  ///< A `Const`'s numbers.

    // `Graph` fills these in. They lead past nodes that only hand a value on.
    std::vector<Port> inputs;
    std::vector<int> readers;

    bool is_convolution() const;

    /// Throws if there is none.
    Port input(int i) const;

    bool has_type(const std::string& key, Type type) const;
};

class Graph {
public:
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

}  // namespace glassnet::cli::tensorflow
