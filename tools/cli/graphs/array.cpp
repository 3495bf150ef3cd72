#include "array.hpp"

#include <algorithm>
#include <string>

#include <glassnet/core/error.hpp>
#include <glassnet/core/finite.hpp>

namespace glassnet::cli {

float Array::scalar() const {
    if (size() != 1) throw Error("it has " + std::to_string(size()) + " numbers in place of one");
    return values[0];
}

Axes Array::integers() const {
    if (size() > max_rank) throw Error("it has more than 8 axes");
    Axes whole;
    for (const float value : values) whole.push_back(to_integer(value));
    return whole;
}

float Array::at(const Axes& index) const {
    if (values.empty() || index.size() < shape.size()) throw Error("its shapes do not agree");
    const std::size_t missing = index.size() - shape.size();
    int offset = 0;
    for (int a = 0; a < rank(); ++a) offset = offset * shape[a] + index[missing + a] % shape[a];
    return values[offset];
}

int to_integer(double value) {
    if (!is_finite(value)) throw Error("a size or an index is not a number");
    return static_cast<int>(std::clamp(value, -1e9, 1e9));
}

int count_of(const Axes& shape) {
    if (shape.size() > Array::max_rank) throw Error("a tensor has more than 8 axes");
    std::int64_t count = 1;
    for (const int size : shape) {
        if (size < 0) throw Error("a tensor has a negative size");
        count *= (std::max)(size, 1);
        if (count > Array::max_values) throw Error("a tensor has more than 100,000,000 values");
    }
    return std::count(shape.begin(), shape.end(), 0) > 0 ? 0 : static_cast<int>(count);
}

int axis_within(int axis, int rank) {
    if (axis < -rank || axis >= rank) throw Error("there is no axis " + std::to_string(axis));
    return axis < 0 ? axis + rank : axis;
}

Axes with_axis(Axes shape, int axis, int size) {
    const int place = axis_within(axis, static_cast<int>(shape.size()) + 1);
    shape.insert(shape.begin() + place, size);
    return shape;
}

Axes without_axes(const Axes& shape, Axes chosen) {
    const int rank = static_cast<int>(shape.size());
    for (int& axis : chosen) axis = axis_within(axis, rank);
    Axes kept;
    for (int a = 0; a < rank; ++a) {
        const bool drops =
            chosen.empty() ? shape[a] == 1 : std::count(chosen.begin(), chosen.end(), a) > 0;
        if (!drops) kept.push_back(shape[a]);
    }
    return kept;
}

Axes fill_in_sizes(Axes shape, int count) {
    if (const auto open = std::find(shape.begin(), shape.end(), -1); open != shape.end()) {
        *open = 1;
        *open = count / (std::max)(count_of(shape), 1);
    }
    return shape;
}

Array tabulate(const Axes& shape, const std::function<float(const Axes&)>& value) {
    Array array{shape, std::vector<float>(count_of(shape))};
    Axes index(shape.size());
    for (float& one : array.values) {
        one = value(index);
        for (int a = array.rank() - 1; a >= 0 && ++index[a] == shape[a]; --a) index[a] = 0;
    }
    return array;
}

void Allowance::spend(std::int64_t values) {
    left_ -= values;
    if (left_ < 0) throw Error(refusal_);
}

}  // namespace glassnet::cli
