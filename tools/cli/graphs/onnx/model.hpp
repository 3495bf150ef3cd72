#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "../node.hpp"

/// As much of an ONNX file as we read and write.
namespace glassnet::cli::onnx {

/// The numbers of `TensorProto.DataType`.
enum class Type {
    float32 = 1,
    uint8 = 2,
    int32 = 6,
    int64 = 7,
    boolean = 9,
    float16 = 10,
    float64 = 11,
    bfloat16 = 16,
};

inline bool is_floating(Type type) {
    return type == Type::float32 || type == Type::float16 || type == Type::float64 ||
           type == Type::bfloat16;
}

struct Constant : Array {
    Type type = Type::float32;
};

/// An input that is left out has an empty name.
struct Node : BasicNode {
    std::vector<std::string> output_names = {};
    std::optional<Constant> value = {};  ///< Its attribute of that name, if that is a tensor.

    bool has_input(int i) const { return i < std::ssize(input_names) && !input_names[i].empty(); }
};

/// An input or an output of the graph.
struct Terminal {
    std::string name;
    Axes shape = {};  ///< 0 for an axis of any size.
    Type type = Type::float32;
};

struct Model {
    int opset = 0;
    std::vector<Node> nodes;  ///< Each comes after those that it reads.
    std::map<std::string, Constant> constants;
    std::vector<Terminal> inputs, outputs;
    std::map<std::string, std::string> metadata;

    std::vector<std::string> output_names() const {
        std::vector<std::string> names;
        names.reserve(outputs.size());
        for (const Terminal& output : outputs) names.push_back(output.name);
        return names;
    }
};

}  // namespace glassnet::cli::onnx
