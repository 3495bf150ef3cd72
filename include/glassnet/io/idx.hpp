#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "../core/tensor.hpp"
#include "bytes.hpp"
#include "file.hpp"

/// IDX is the format of MNIST: two zero bytes, a type byte, the number of axes, each axis's size,
/// then the values, all with their highest byte first. It is read up to a tensor's own limits,
/// 4 axes and 2,147,483,647 values.
namespace glassnet {

namespace idx {

enum Type { u8 = 0x08, i8 = 0x09, i16 = 0x0B, i32 = 0x0C, f32 = 0x0D, f64 = 0x0E };

/// The i-th of the values in `bytes`. `Bits` is the unsigned integer of their size.
template <class Stored, class Bits>
Stored value_at(std::string_view bytes, std::size_t i) {
    return std::bit_cast<Stored>(
        static_cast<Bits>(big_endian(bytes, i * sizeof(Bits), sizeof(Bits))));
}

template <class T, class Stored, class Bits>
Tensor<T> values(const Shape& shape, std::string_view bytes) {
    const std::uint64_t needed = static_cast<std::uint64_t>(shape.count()) * sizeof(Bits);
    if (bytes.size() != needed) {
        throw Error("shape " + to_string(shape) + " needs " + std::to_string(needed) +
                    " bytes of values, but there are " + std::to_string(bytes.size()));
    }
    Tensor<T> tensor(shape);
    T* out = tensor.data();
    const int count = tensor.size();
    for (int i = 0; i < count; ++i) out[i] = static_cast<T>(value_at<Stored, Bits>(bytes, i));
    return tensor;
}

}  // namespace idx

/// T is a floating type, which takes any file, or std::uint8_t, which takes unsigned bytes.
template <class T>
    requires std::floating_point<T> || std::same_as<T, std::uint8_t>
Tensor<T> parse_idx(std::string_view bytes) {
    if (bytes.starts_with("\x1F\x8B")) throw Error("it is still compressed; unpack it with gunzip");
    if (bytes.size() < 4 || bytes[0] != 0 || bytes[1] != 0 || bytes[3] == 0) {
        throw Error("it is not an IDX file");
    }
    const int type = static_cast<unsigned char>(bytes[2]);
    const std::size_t rank = static_cast<unsigned char>(bytes[3]);
    if (bytes.size() < 4 + 4 * rank) throw Error("it ends inside its header");
    std::vector<int> sizes(rank);
    for (std::size_t axis = 0; axis < rank; ++axis) {
        sizes[axis] = idx::value_at<std::int32_t, std::uint32_t>(bytes, 1 + axis);
    }
    const Shape shape(sizes);
    bytes.remove_prefix(4 + 4 * rank);

    if (type == idx::u8) return idx::values<T, std::uint8_t, std::uint8_t>(shape, bytes);
    if constexpr (std::floating_point<T>) {
        if (type == idx::i8) return idx::values<T, std::int8_t, std::uint8_t>(shape, bytes);
        if (type == idx::i16) return idx::values<T, std::int16_t, std::uint16_t>(shape, bytes);
        if (type == idx::i32) return idx::values<T, std::int32_t, std::uint32_t>(shape, bytes);
        if (type == idx::f32) return idx::values<T, float, std::uint32_t>(shape, bytes);
        if (type == idx::f64) return idx::values<T, double, std::uint64_t>(shape, bytes);
    }
    throw Error("its values, of type " + std::to_string(type) + ", cannot be read as " +
                (std::floating_point<T> ? "numbers" : "unsigned bytes"));
}

template <class T = float>
Tensor<T> read_idx(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    return naming_errors(to_utf8(path), [&] { return parse_idx<T>(bytes); });
}

}  // namespace glassnet
