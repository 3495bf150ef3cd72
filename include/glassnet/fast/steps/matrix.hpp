#pragma once

#include "../runtime/engine.hpp"

namespace glassnet::fast {

/// A matrix where it lies: element (r, c) is at r * row_step + c * column_step.
struct Matrix {
    const float* data;
    int rows, columns;
    Index row_step, column_step;

    Matrix transposed() const { return {data, columns, rows, column_step, row_step}; }
};

inline Matrix matrix(const float* data, int rows, int columns) {
    return {data, rows, columns, columns, 1};
}

/// Any layer's weights as [out, everything else].
inline Matrix matrix(const Tensor<float>& weight) {
    const int out = weight.shape[0];
    return matrix(weight.data(), out, out == 0 ? 0 : weight.size() / out);
}

/// A tile is two or three vectors wide, whichever leaves no lone vector at the end.
/// Where registers are few, integers need one to spare, and do better with two.
inline int panel_width(const Kernels& kernels, int columns, bool integers = false) {
    const int vectors = (columns + kernels.lanes - 1) / kernels.lanes;
    const bool cramped = integers && kernels.registers < 32 && vectors != 3;
    return kernels.lanes * (vectors % 3 == 1 || cramped ? 2 : 3);
}

/// c = a * b + add, with operands that are used once and so not worth packing.
/// The columns of b must lie side by side.
inline void multiply(const Kernels& kernels, const Matrix& a, const Matrix& b, float* c,
                     const float* add = nullptr) {
    kernels.multiply({a.rows, a.columns, b.columns, a.data, a.row_step, a.column_step, b.data, 1,
                      b.row_step, panel_width(kernels, b.columns), c, b.columns, nullptr, add});
}

/// The same on all threads.
inline void multiply(const Engine& engine, const Matrix& a, const Matrix& b, float* c,
                     const float* add = nullptr) {
    engine.split(a.rows, std::int64_t{b.rows} * b.columns, [&](const Task& task) {
        const Index first = task.range.first, at = first * b.columns;
        const Matrix part{a.data + first * a.row_step, task.range.size(), a.columns, a.row_step,
                          a.column_step};
        multiply(engine.kernels(), part, b, c + at, add ? add + at : add);
    });
}

}  // namespace glassnet::fast
