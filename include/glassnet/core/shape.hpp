#pragma once

#include <climits>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>

#include "error.hpp"

namespace glassnet {

/// The sizes of a tensor's axes, slowest first. Pictures are [batch, height, width, channels].
struct Shape {
    static constexpr int max_rank = 4;

    int sizes[max_rank]{};  // a plain array: any debugger shows it, and reading it needs no call
    int rank = 0;

    /// The shape of a tensor that holds nothing.
    Shape() = default;

    Shape(std::initializer_list<int> axes) : Shape(std::span(axes.begin(), axes.size())) {}

    /// Indices are `int`, so a shape of more than 2^31 - 1 values is refused.
    explicit Shape(std::span<const int> axes) {
        if (axes.size() > max_rank) throw Error("a tensor has at most 4 axes");
        std::int64_t values = 1;
        for (const int size : axes) {
            if (size < 0) throw Error("a tensor's axis cannot have size " + std::to_string(size));
            values *= size == 0 ? 1 : size;
            if (values > INT_MAX) throw Error("a tensor holds at most 2,147,483,647 values");
            sizes[rank++] = size;
        }
    }

    int operator[](int axis) const { return sizes[axis]; }

    /// The size of the last axis.
    int channels() const { return rank == 0 ? 0 : sizes[rank - 1]; }

    /// The product of all the other axes: pixels, for pictures.
    int rows() const {
        int product = 1;
        for (int axis = 0; axis + 1 < rank; ++axis) product *= sizes[axis];
        return product;
    }

    int count() const { return rows() * channels(); }

    Shape with_channels(int count) const {
        if (rank == 0) throw Error("an empty shape has no channels");
        Shape changed = *this;
        changed.sizes[rank - 1] = count;
        return Shape(std::span<const int>(changed.sizes, rank));  // which checks the new size
    }

    bool operator==(const Shape&) const = default;
};

/// For example "[1, 224, 224, 3]".
inline std::string to_string(const Shape& shape) {
    std::string text = "[";
    for (int axis = 0; axis < shape.rank; ++axis) {
        if (axis > 0) text += ", ";
        text += std::to_string(shape[axis]);
    }
    return text + "]";
}

/// The checks with which a layer begins. Each error names the layer and both shapes.
inline void expect_shape(const char* layer, const Shape& given, const Shape& expected) {
    if (given == expected) return;
    throw Error(layer + (": expected shape " + to_string(expected) + ", got " + to_string(given)));
}

inline void expect_channels(const char* layer, const Shape& given, int channels) {
    expect_shape(layer, given, given.rank == 0 ? Shape{channels} : given.with_channels(channels));
}

inline void expect_pictures(const char* layer, const Shape& given) {
    if (given.rank == 4 && given.count() > 0) return;
    throw Error(layer + (": expected [batch, height, width, channels], got " + to_string(given)));
}

}  // namespace glassnet
