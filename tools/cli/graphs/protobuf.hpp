#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <protozero/pbf_reader.hpp>

#include "array.hpp"
#include "stored_numbers.hpp"

/// Reading the protocol buffers in which TensorFlow and ONNX store their graphs.
namespace glassnet::cli {

using Message = protozero::pbf_reader;
using Wire = protozero::pbf_wire_type;

inline constexpr const char* damaged_graph =
    "the graph is cut off or damaged; download or copy it again";

inline constexpr std::size_t max_fields = 10'000;  // inputs of a node, or items of an attribute

/// Whether the reader stands at this field, stored in this way.
inline bool at(const Message& message, unsigned field, Wire wire = Wire::length_delimited) {
    return message.tag() == field && message.wire_type() == wire;
}

inline std::string_view bytes_of(Message& message) {
    const protozero::data_view view = message.get_view();
    return {view.data(), view.size()};
}

/// These three find one field of a message. If it is missing, they give nothing or 0.
inline std::string_view text_field(Message message, unsigned field) {
    return message.next(field, Wire::length_delimited) ? bytes_of(message) : std::string_view();
}

inline Message message_field(Message message, unsigned field) {
    return message.next(field, Wire::length_delimited) ? message.get_message() : Message();
}

inline int integer_field(Message message, unsigned field) {
    return message.next(field, Wire::varint) ? to_integer(static_cast<double>(message.get_int64()))
                                             : 0;
}

/// A repeated field may come packed or one by one. These return false if it is another field.
template <class T>
bool take_floats(Message& message, unsigned field, std::vector<T>& to,
                 std::size_t most = max_fields) {
    if (at(message, field, Wire::fixed32)) {
        to.push_back(message.get_float());
    } else if (at(message, field)) {
        const std::string_view bytes = bytes_of(message);
        if (bytes.size() / 4 > most) throw Error("an attribute is too long");
        for (const float value : stored_float.read(bytes)) to.push_back(value);
    } else {
        return false;
    }
    return true;
}

template <class T>
bool take_integers(Message& message, unsigned field, std::vector<T>& to) {
    if (at(message, field, Wire::varint)) {
        to.push_back(static_cast<T>(message.get_int64()));
    } else if (at(message, field)) {
        for (const std::int64_t value : message.get_packed_int64()) {
            if (to.size() > max_fields) throw Error("it lists more than 10,000 whole numbers");
            to.push_back(static_cast<T>(value));
        }
    } else {
        return false;
    }
    return true;
}

}  // namespace glassnet::cli
