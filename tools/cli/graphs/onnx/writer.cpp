// The field numbers are those of onnx.proto.

#include "writer.hpp"

#include <bit>
#include <cstdint>

#include <protozero/pbf_writer.hpp>

namespace glassnet::cli::onnx {
namespace {

using Writer = protozero::pbf_writer;

/// Little-endian. Of the ways to store numbers, this is the one that every runtime reads.
std::string raw_data(const Constant& constant) {
    const bool whole = constant.type == Type::int64;
    const int width = whole ? 8 : 4;
    std::string bytes(constant.values.size() * width, 0);
    char* next = bytes.data();
    for (const float value : constant.values) {
        const std::int64_t bits =
            whole ? static_cast<std::int64_t>(value) : std::bit_cast<std::int32_t>(value);
        for (int b = 0; b < width; ++b) *next++ = static_cast<char>(bits >> 8 * b);
    }
    return bytes;
}

void write_constant(Writer tensor, const std::string& name, const Constant& constant) {
    for (const int size : constant.shape) tensor.add_int64(1, size);
    tensor.add_enum(2, static_cast<int>(constant.type));
    tensor.add_string(8, name);
    tensor.add_bytes(9, raw_data(constant));
}

/// An attribute's type follows from its name.
void write_attribute(Writer message, const std::string& key, const Attribute& attribute) {
    constexpr int one_float = 1, one_integer = 2, integers = 7;
    message.add_string(1, key);
    if (key == "min" || key == "max") {
        message.add_float(2, static_cast<float>(attribute.numbers.at(0)));
        message.add_enum(20, one_float);
        return;
    }
    const bool single = key == "axis" || key == "group" || key == "keepdims" || key == "transB";
    for (const double value : attribute.numbers)
        message.add_int64(single ? 3 : 8, to_integer(value));
    message.add_enum(20, single ? one_integer : integers);
}

void write_node(Writer message, const Node& node) {
    for (const std::string& name : node.input_names) message.add_string(1, name);
    for (const std::string& name : node.output_names) message.add_string(2, name);
    message.add_string(3, node.name);
    message.add_string(4, node.op);
    for (const auto& [key, value] : node.attributes) write_attribute({message, 5}, key, value);
}

void write_terminal(Writer message, const Terminal& terminal) {
    message.add_string(1, terminal.name);
    Writer type(message, 2);
    Writer tensor(type, 1);
    tensor.add_enum(1, static_cast<int>(terminal.type));
    Writer shape(tensor, 2);
    for (const int size : terminal.shape) Writer(shape, 1).add_int64(1, size);
}

void write_graph(Writer graph, const Model& model) {
    for (const Node& node : model.nodes) write_node({graph, 1}, node);
    graph.add_string(2, "glassnet");
    for (const auto& [name, constant] : model.constants) write_constant({graph, 5}, name, constant);
    for (const Terminal& input : model.inputs) write_terminal({graph, 11}, input);
    for (const Terminal& output : model.outputs) write_terminal({graph, 12}, output);
}

}  // namespace

std::string write_model(const Model& model) {
    std::string bytes;
    Writer file(bytes);
    file.add_int64(1, 5);  // the version of the format that came with opset 10
    file.add_string(2, "glassnet");
    write_graph({file, 7}, model);
    Writer(file, 8).add_int64(2, model.opset);
    for (const auto& [key, value] : model.metadata) {
        Writer entry(file, 14);
        entry.add_string(1, key);
        entry.add_string(2, value);
    }
    return bytes;
}

}  // namespace glassnet::cli::onnx
