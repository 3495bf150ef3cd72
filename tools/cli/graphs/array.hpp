#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace glassnet::cli {

using Axes = std::vector<int>;

/// A constant of a graph. Unlike a `Tensor` it may have no axes, and hold one number. Whole numbers
/// are kept as floats too, which is exact up to 16 million.
struct Array {
    static constexpr int max_rank = 8, max_values = 100'000'000;

    Axes shape;
    std::vector<float> values;

    int rank() const { return static_cast<int>(shape.size()); }
    int size() const { return static_cast<int>(values.size()); }

    /// The only value.
    float scalar() const;

    /// The values, as sizes or indices; there may be `max_rank` of them.
    Axes integers() const;

    /// The value at an index. An axis that is too short repeats, and leading ones may be missing:
    /// that is both broadcasting and tiling.
    float at(const Axes& index) const;
};

/// A size or an index. What is beyond a billion either way counts as a billion.
int to_integer(double value);

/// How many values a shape holds. Throws past the limits.
int count_of(const Axes& shape);

/// Counts from the end if it is negative. Throws if there is no such axis.
int axis_within(int axis, int rank);

Axes with_axis(Axes shape, int axis, int size);

/// If none are chosen, all those of size 1 go.
Axes without_axes(const Axes& shape, Axes chosen);

/// Replaces a size of -1 by what is left of so many values.
Axes fill_in_sizes(Axes shape, int count);

/// Calls `value` with every index of the shape, in order.
Array tabulate(const Axes& shape, const std::function<float(const Axes&)>& value);

/// Caps the numbers that a file makes us compute or repeat, which its size does not bound.
class Allowance {
public:
    explicit Allowance(std::int64_t values = 20'000'000,
                       const char* refusal = "the graph computes or repeats too many numbers")
        : left_(values), refusal_(refusal) {}
    void spend(std::int64_t values);

private:
    std::int64_t left_;
    const char* refusal_;
};

}  // namespace glassnet::cli
