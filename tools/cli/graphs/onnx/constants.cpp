#include "constants.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "../operations.hpp"

namespace glassnet::cli::onnx {
namespace {

Array array_of(const Axes& whole) {
    return {{static_cast<int>(whole.size())}, {whole.begin(), whole.end()}};
}

/// A Constant node whose value is an attribute of numbers, not a tensor.
Constant listed_constant(const Node& node) {
    if (node.attributes.size() != 1) throw Error("it holds no value");
    const auto& [key, attribute] = *node.attributes.begin();
    if (attribute.numbers.empty() && key != "value_ints") throw Error("it holds no numbers");
    Constant constant{{}, key.starts_with("value_int") ? Type::int64 : Type::float32};
    for (const double one : attribute.numbers) constant.values.push_back(static_cast<float>(one));
    if (key.ends_with('s') || constant.size() > 1) constant.shape = {constant.size()};
    return constant;
}

/// A slice's start or end, counted from the back if it is negative.
int slice_bound(int bound, int size, int lowest, int highest) {
    return (std::max)(lowest, (std::min)(bound < 0 ? bound + size : bound, highest));
}

}  // namespace

Constants::Constants(const Model& model) {
    for (const auto& [name, constant] : model.constants) known_[name] = &constant;
}

const Constant& Constants::input(const Node& node, int i) const {
    if (!node.has_input(i)) throw Error("it has too few inputs");
    const auto found = known_.find(node.input_names[i]);
    if (found == known_.end()) throw Error("a constant belongs at its input");
    return *found->second;
}

Axes Constants::integers(const Node& node, const std::string& key, int i) const {
    return node.has_input(i) ? input(node, i).integers() : node.integers(key);
}

double Constants::number(const Node& node, const std::string& key, int i, double fallback) const {
    return node.has_input(i) ? input(node, i).scalar() : node.number(key, fallback);
}

std::vector<float> Constants::per_channel(const Node& node, int i, const Axes& shape,
                                          int channel_axis) {
    const Constant& constant = input(node, i);
    const int channels = shape[channel_axis],
              missing = static_cast<int>(shape.size()) - constant.rank();
    allowance_.spend(channels);
    if (missing >= 0 && constant.size() == 1) {
        std::vector<float> repeated(channels, constant.scalar());
        return repeated;
    }
    if (missing < 0 || missing > channel_axis || constant.size() != channels ||
        constant.shape[channel_axis - missing] != channels) {
        throw Error("its constant is not one number for each channel");
    }
    return constant.values;
}

Axes Constants::reshaped(const Node& node, Axes shape) const {
    const int rank = static_cast<int>(shape.size()), count = count_of(shape);
    Axes to;
    if (node.op == "Reshape") {
        to = input(node, 1).integers();
        for (int a = 0; a < std::ssize(to) && a < rank; ++a) {
            if (to[a] == 0 && node.number("allowzero") == 0) to[a] = shape[a];
        }
    } else if (node.op == "Flatten") {
        const int axis = node.integer("axis", 1);
        to = {count_of(
                  {shape.begin(), shape.begin() + (axis == rank ? rank : axis_within(axis, rank))}),
              -1};
    } else if (node.op == "Squeeze") {
        to = without_axes(shape, integers(node, "axes", 1));
    } else {
        Axes added = integers(node, "axes", 1);
        for (int& axis : added) axis = axis_within(axis, rank + static_cast<int>(added.size()));
        std::sort(added.begin(), added.end());
        to = std::move(shape);
        for (const int axis : added) to = with_axis(to, axis, 1);
    }
    to = fill_in_sizes(to, count);
    if (count_of(to) != count) throw Error("its operands' shapes do not agree");
    return to;
}

void Constants::fold(const Node& node) {
    const std::string& name = node.output_names[0];
    if (node.op == "Constant") {
        if (node.value) known_[name] = &*node.value;
        if (!node.value) keep(node, listed_constant(node));
        return;
    }
    const Constant& x = input(node, 0);
    if (node.op == "Shape") return fold_shape(node, x.shape);
    Type type = x.type;
    if (node.op == "Cast") type = static_cast<Type>(node.integer("to"));
    if (node.op == "ConstantOfShape") type = node.value ? node.value->type : Type::float32;
    if (node.op == "CastLike")
        type = contains(node.input_names.back()) ? input(node, 1).type : Type::float32;
    if (node.op == "Identity" ||
        (node.is({"Cast", "CastLike"}) && is_floating(x.type) && is_floating(type))) {
        known_[name] = &x;
        return;
    }
    Constant y{compute(node), type};
    if (!is_floating(type)) {
        for (float& value : y.values) value = std::trunc(value);
    }
    keep(node, std::move(y));
}

void Constants::fold_shape(const Node& node, const Axes& shape) {
    const int rank = static_cast<int>(shape.size());
    const int start = slice_bound(node.integer("start"), rank, 0, rank);
    const int end = slice_bound(node.integer("end", rank), rank, start, rank);
    keep(node, {array_of({shape.begin() + start, shape.begin() + end}), Type::int64});
}

void Constants::keep(const Node& node, Constant value) {
    known_[node.output_names[0]] = &computed_.emplace_back(std::move(value));
}

Array Constants::compute(const Node& node) {
    const Array& x = input(node, 0);
    const auto like = [&](const char* op, const Operands& operands) {
        return operate({.op = op}, 0, operands, allowance_);
    };
    if (node.op == "Slice") return slice(node);
    if (node.op == "Gather") return gather(node);
    if (node.is({"Neg", "Sqrt"})) return like(node.op.c_str(), {&x});
    if (node.is({"Add", "Sub", "Mul", "Div"})) return like(node.op.c_str(), {&x, &input(node, 1)});
    if (is_reshape(node) || node.is({"Cast", "CastLike"})) {
        const Array shape = array_of(is_reshape(node) ? reshaped(node, x.shape) : x.shape);
        return like("Reshape", {&x, &shape});
    }
    if (node.op == "Transpose") {
        const Array order = array_of(permutation(node, x.rank()));
        return like("Transpose", {&x, &order});
    }
    if (node.op == "ConstantOfShape") {
        const Array value{{}, {node.value ? node.value->scalar() : 0}};
        return like("Fill", {&x, &value});
    }
    if (node.op == "Expand") {
        const Array one{{}, {1}}, ones = like("Fill", {&input(node, 1), &one});
        return like("Mul", {&x, &ones});
    }
    if (node.op != "Concat") refuse(node);
    Operands parts;
    for (int i = 0; i < std::ssize(node.input_names); ++i) parts.push_back(&input(node, i));
    const Array axis = array_of({node.integer("axis")});
    parts.push_back(&axis);
    return like("ConcatV2", parts);
}

Array Constants::slice(const Node& node) {
    const Array& x = input(node, 0);
    const Axes starts = integers(node, "starts", 1), ends = integers(node, "ends", 2);
    Axes axes = integers(node, "axes", 3), steps = integers(node, "steps", 4);
    if (steps.empty()) steps.assign(starts.size(), 1);
    if (axes.empty()) {
        axes.resize(starts.size());
        std::iota(axes.begin(), axes.end(), 0);
    }
    if (ends.size() != starts.size() || axes.size() != starts.size() ||
        steps.size() != starts.size() || std::count(steps.begin(), steps.end(), 0) > 0) {
        throw Error("its starts, ends and steps do not agree");
    }
    Axes shape = x.shape, first(x.rank()), stride(x.rank(), 1);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const int a = axis_within(axes[i], x.rank()), size = x.shape[a],
                  back = steps[i] < 0 ? 1 : 0;
        first[a] = slice_bound(starts[i], size, 0, size - back);
        stride[a] = steps[i];
        const double span = slice_bound(ends[i], size, -back, size - back) - first[a];
        shape[a] = std::clamp(to_integer(std::ceil(span / steps[i])), 0, size);
    }
    allowance_.spend(count_of(shape));
    return tabulate(shape, [&](Axes at) {
        for (int a = 0; a < x.rank(); ++a) at[a] = first[a] + at[a] * stride[a];
        return x.at(at);
    });
}

/// Exporters use it to pick sizes out of a shape.
Array Constants::gather(const Node& node) {
    const Array &x = input(node, 0), &indices = input(node, 1);
    if (x.rank() != 1) refuse(node);
    Array y{indices.shape, {}};
    for (const int i : indices.integers()) y.values.push_back(x.values[axis_within(i, x.size())]);
    return y;
}

Axes permutation(const Node& node, int rank) {
    Axes in_order(rank);
    std::iota(in_order.begin(), in_order.end(), 0);
    if (!node.attributes.contains("perm")) return {in_order.rbegin(), in_order.rend()};
    Axes order = node.integers("perm");
    if (!std::is_permutation(order.begin(), order.end(), in_order.begin(), in_order.end())) {
        throw Error("it does not name each axis once");
    }
    return order;
}

}  // namespace glassnet::cli::onnx
