// The field numbers are those of graph.proto, node_def.proto, attr_value.proto, tensor.proto and
// tensor_shape.proto in tensorflow/core/framework.

#include "frozen_graph.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "../protobuf.hpp"

namespace glassnet::cli::tensorflow {
namespace {

std::vector<double> read_sizes(Message shape) {
    std::vector<double> sizes;
    while (shape.next(2, Wire::length_delimited)) {
        if (sizes.size() == Array::max_rank) throw Error("a tensor has more than 8 axes");
        Message axis = shape.get_message();
        sizes.push_back(axis.next(1, Wire::varint) ? static_cast<double>(axis.get_int64()) : 0);
    }
    return sizes;
}

std::optional<Storage> storage_of(Type type) {
    if (type == Type::float32) return stored_float;
    if (type == Type::int32) return stored_integer<std::int32_t>;
    if (type == Type::int64) return stored_integer<std::int64_t>;
    return std::nullopt;
}

/// Nothing for a type that no weight or size has, such as text.
std::optional<Array> read_tensor(Message tensor, Allowance& repeats) {
    Array array;
    std::optional<Storage> storage;
    std::string_view content;
    while (tensor.next()) {
        if (at(tensor, 1, Wire::varint)) {
            storage = storage_of(static_cast<Type>(tensor.get_enum()));
        } else if (at(tensor, 2)) {
            for (const double size : read_sizes(tensor.get_message())) {
                array.shape.push_back(to_integer(size));
            }
        } else if (at(tensor, 4)) {
            content = bytes_of(tensor);
        } else if (!take_floats(tensor, 5, array.values, Array::max_values) &&
                   !take_integers(tensor, 7, array.values) &&
                   !take_integers(tensor, 10, array.values)) {
            tensor.skip();
        }
    }
    if (!storage) return std::nullopt;
    const int count = count_of(array.shape);
    if (!content.empty()) {
        array.values = storage->read(content);
    } else if (array.size() < count) {  // a short list repeats its last value
        repeats.spend(count - array.size());
        array.values.resize(count, array.values.empty() ? 0 : array.values.back());
    }
    if (array.size() != count) throw Error("its numbers do not fill its shape");
    return array;
}

/// An AttrValue and its list use the same field numbers.
bool take_item(Message& message, Attribute& to) {
    if (to.texts.size() + to.numbers.size() > max_fields) throw Error("an attribute is too long");
    if (at(message, 2)) {
        to.texts.emplace_back(bytes_of(message));
        return true;
    }
    return take_integers(message, 3, to.numbers) || take_floats(message, 4, to.numbers) ||
           take_integers(message, 5, to.numbers) || take_integers(message, 6, to.numbers);
}

void read_attribute(Message entry, Node& node, Allowance& repeats) {
    std::string key;
    Message value;
    while (entry.next()) {
        if (at(entry, 1)) {
            key = bytes_of(entry);
        } else if (at(entry, 2)) {
            value = entry.get_message();
        } else {
            entry.skip();
        }
    }
    if (key.starts_with('_')) return;  // TensorFlow's notes to itself
    Attribute& attribute = node.attributes[key];
    while (value.next()) {
        if (at(value, 1)) {
            for (Message list = value.get_message(); list.next();) {
                if (!take_item(list, attribute)) list.skip();
            }
        } else if (at(value, 7)) {
            attribute.numbers = read_sizes(value.get_message());
        } else if (at(value, 8) && key == "value") {
            node.value = read_tensor(value.get_message(), repeats);
        } else if (!take_item(value, attribute)) {
            value.skip();
        }
    }
}

void read_node(Message message, Node& node, Allowance& repeats) {
    while (message.next()) {
        if (node.input_names.size() + node.attributes.size() > max_fields) {
            throw Error("it has more than 10,000 inputs and attributes");
        }
        if (at(message, 1)) {
            node.name = bytes_of(message);
        } else if (at(message, 2)) {
            node.op = bytes_of(message);
        } else if (at(message, 3)) {
            node.input_names.emplace_back(bytes_of(message));
        } else if (at(message, 5)) {
            read_attribute(message.get_message(), node, repeats);
        } else {
            message.skip();
        }
    }
}

}  // namespace

bool is_frozen_graph(std::string_view content) {
    if (!content.starts_with('\n')) return false;
    try {
        // The node's length is passed over, so that a file that was cut off is still known.
        const char *start = content.data() + 1, *end = content.data() + content.size();
        protozero::skip_varint(&start, end);
        Message node(start, end - start);
        if (!node.next() || !at(node, 1)) return false;
        node.skip();
        if (!node.next() || !at(node, 2)) return false;
        const std::string_view op = bytes_of(node);
        const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
        return !op.empty() && std::all_of(op.begin(), op.end(), in_word);
    } catch (const protozero::exception&) {
        return false;
    }
}

std::vector<Node> read_frozen_graph(std::string_view content) {
    std::vector<Node> nodes;
    Allowance repeats;
    try {
        for (Message graph(content.data(), content.size());
             graph.next(1, Wire::length_delimited);) {
            Node& node = add_node(nodes);
            at_node(node, [&] { read_node(graph.get_message(), node, repeats); });
        }
    } catch (const protozero::exception&) {
        throw Error(damaged_graph);
    }
    return nodes;
}

}  // namespace glassnet::cli::tensorflow
