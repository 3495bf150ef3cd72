#pragma once

#include <cstddef>
#include <utility>

#include "../../core/tensor.hpp"
#include "buffer.hpp"

namespace glassnet::fast {

struct Map;

/// Reads a tensor or a map where it lies.
struct View {
    Shape shape;
    const float* data = nullptr;
    const Map* map = nullptr;  // if it is one

    View(const Shape& size, const float* values) : shape(size), data(values) {}
    View(const Tensor<float>& tensor) : shape(tensor.shape), data(tensor.data()) {}
    View(const Map& source);

    const float* pixel(int p) const { return data + std::ptrdiff_t{p} * shape.channels(); }
};

/// A feature map between two fast blocks. It is laid out like a tensor, but its memory is borrowed
/// from a pool and copies share it. So only the block that makes a map writes to it.
struct Map {
    Shape shape;
    Buffer buffer;

    float* data() const { return buffer.data(); }
    float* pixel(int p) const { return data() + std::ptrdiff_t{p} * shape.channels(); }

    /// A copy, for whatever takes tensors only.
    operator Tensor<float>() const { return {shape, {data(), data() + shape.count()}}; }

    Map& operator+=(const View& other) {
        expect_shape("Map +=", other.shape, shape);
        const int count = shape.count();
        if (count == 0) return *this;
        Buffer sum = BufferPool::borrow(buffer.pool(), count);
        const float* own = data();
        float* to = sum.data();
        for (int i = 0; i < count; ++i) to[i] = own[i] + other.data[i];
        buffer = std::move(sum);
        return *this;
    }
};

inline View::View(const Map& source) : shape(source.shape), data(source.data()), map(&source) {}

}  // namespace glassnet::fast
