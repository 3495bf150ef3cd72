#pragma once

#include <cassert>
#include <string>
#include <utility>
#include <vector>

#include "error.hpp"
#include "shape.hpp"

namespace glassnet {

/// A block of numbers with a shape. The last axis varies fastest, and a copy copies the numbers.
/// Indices are checked unless NDEBUG is defined.
template <class T>
struct Tensor {
    Shape shape;
    std::vector<T> values;

    Tensor() = default;

    /// All zeros.
    explicit Tensor(const Shape& axes) : shape(axes), values(axes.count()) {}

    Tensor(const Shape& axes, std::vector<T> numbers) : shape(axes), values(std::move(numbers)) {
        if (std::cmp_not_equal(values.size(), shape.count())) {
            throw Error(std::to_string(values.size()) + " values do not fill " + to_string(shape));
        }
    }

    static Tensor filled(const Shape& axes, T value) {
        return {axes, std::vector<T>(axes.count(), value)};
    }

    int size() const { return static_cast<int>(values.size()); }
    int rows() const { return shape.rows(); }
    int channels() const { return shape.channels(); }
    T* data() { return values.data(); }
    const T* data() const { return values.data(); }

    /// The i-th value, whatever the shape.
    T& operator[](int i) { return values[offset(i)]; }
    const T& operator[](int i) const { return values[offset(i)]; }

    /// One index for each axis. Two indices fit any rank: they mean (row, channel).
    template <class... Index>
    T& operator()(Index... index) {
        return values[offset(index...)];
    }
    template <class... Index>
    const T& operator()(Index... index) const {
        return values[offset(index...)];
    }

    Tensor& operator+=(const Tensor& other) {
        expect_shape("Tensor +=", other.shape, shape);
        for (int i = 0; i < size(); ++i) values[i] += other.values[i];
        return *this;
    }

    /// The same numbers as another type, such as `double`.
    template <class U>
    Tensor<U> as() const {
        Tensor<U> converted(shape);
        for (int i = 0; i < size(); ++i) converted[i] = static_cast<U>(values[i]);
        return converted;
    }

    bool operator==(const Tensor&) const = default;

private:
    // Written out in full: a debug build inlines no helper, and a photo takes 600 million of these.
    int offset(int i) const {
        assert(0 <= i && i < static_cast<int>(values.size()));
        return i;
    }
    int offset(int row, int channel) const {
        const int width = shape.rank == 0 ? 0 : shape.sizes[shape.rank - 1];
        assert(0 <= channel && channel < width);
        assert(0 <= row && 1LL * row * width < static_cast<int>(values.size()));
        return row * width + channel;
    }
    int offset(int a, int b, int c) const {
        assert(shape.rank == 3);
        assert(0 <= a && a < shape.sizes[0]);
        assert(0 <= b && b < shape.sizes[1]);
        assert(0 <= c && c < shape.sizes[2]);
        return (a * shape.sizes[1] + b) * shape.sizes[2] + c;
    }
    int offset(int n, int y, int x, int c) const {
        assert(shape.rank == 4);
        assert(0 <= n && n < shape.sizes[0]);
        assert(0 <= y && y < shape.sizes[1]);
        assert(0 <= x && x < shape.sizes[2]);
        assert(0 <= c && c < shape.sizes[3]);
        return ((n * shape.sizes[1] + y) * shape.sizes[2] + x) * shape.sizes[3] + c;
    }
};

}  // namespace glassnet
