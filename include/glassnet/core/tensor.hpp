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
    T& operator[](int i) { return data()[offset(i)]; }
    const T& operator[](int i) const { return data()[offset(i)]; }

    /// One index for each axis. Two indices fit any rank: they mean (row, channel).
    template <class... Index>
    T& operator()(Index... index) {
        return data()[offset(index...)];
    }
    template <class... Index>
    const T& operator()(Index... index) const {
        return data()[offset(index...)];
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
    static int checked(int index, [[maybe_unused]] int limit) {
        assert(0 <= index && index < limit && "a tensor index is out of range");
        return index;
    }

    int offset(int i) const { return checked(i, size()); }
    int offset(int row, int channel) const {
        return offset(row * channels() + checked(channel, channels()));
    }
    int offset(int a, int b, int c) const {
        assert(shape.rank == 3 && "three indices need a tensor with three axes");
        return (checked(a, shape[0]) * shape[1] + checked(b, shape[1])) * shape[2] +
               checked(c, shape[2]);
    }
    int offset(int n, int y, int x, int c) const {
        const int row = checked(n, shape[0]) * shape[1] + checked(y, shape[1]);
        return (row * shape[2] + checked(x, shape[2])) * shape[3] + checked(c, shape[3]);
    }
};

}  // namespace glassnet
