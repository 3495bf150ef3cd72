#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include <glassnet/io/bytes.hpp>
#include <glassnet/io/half.hpp>

namespace glassnet::cli {

/// How the numbers of a constant lie in a file, little-endian.
struct Storage {
    int bytes;
    float (*value)(std::uint64_t bits);

    std::vector<float> read(std::string_view content) const {
        std::vector<float> values(content.size() / bytes);
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = value(little_endian(content, i * bytes, bytes));
        }
        return values;
    }
};

template <class Integer>
inline constexpr Storage stored_integer = {
    sizeof(Integer),
    [](std::uint64_t bits) { return static_cast<float>(static_cast<Integer>(bits)); }};

inline constexpr Storage stored_float = {
    4, [](std::uint64_t bits) { return std::bit_cast<float>(static_cast<std::uint32_t>(bits)); }};

inline constexpr Storage stored_half = {
    2, [](std::uint64_t bits) { return from_float16(static_cast<std::uint16_t>(bits)); }};

inline constexpr Storage stored_bfloat = {
    2, [](std::uint64_t bits) { return from_bfloat16(static_cast<std::uint16_t>(bits)); }};

inline constexpr Storage stored_double = {
    8, [](std::uint64_t bits) { return static_cast<float>(std::bit_cast<double>(bits)); }};

}  // namespace glassnet::cli
