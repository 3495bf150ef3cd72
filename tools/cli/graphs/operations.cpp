#include "operations.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace glassnet::cli {
namespace {

void expect_agreement(bool holds) {
    if (!holds) throw Error("its operands' shapes do not agree");
}

/// One use of an operation.
struct Call {
    const BasicNode& node;
    int output;
    const Operands& operands;
    Allowance& allowance;

    const Array& operator[](int i) const {
        if (i < 0 || i >= std::ssize(operands)) throw Error("it has too few inputs");
        return *operands[i];
    }
    int count() const { return static_cast<int>(operands.size()); }

    Array make(const Axes& shape, const std::function<float(const Axes&)>& value) const {
        allowance.spend(count_of(shape));
        return tabulate(shape, value);
    }
    Array reshaped(const Array& x, const Axes& shape) const {
        expect_agreement(count_of(shape) == x.size());
        allowance.spend(x.size());
        return {shape, x.values};
    }
};

Array each(const Call& in, float (*function)(float)) {
    Array y = in.reshaped(in[0], in[0].shape);
    for (float& value : y.values) value = function(value);
    return y;
}

/// Combines all the operands, with broadcasting.
Array combine(const Call& in, float (*function)(float, float)) {
    Array y = in.reshaped(in[0], in[0].shape);
    for (int i = 1; i < in.count(); ++i) {
        Axes shape = y.rank() > in[i].rank() ? y.shape : in[i].shape;
        for (const Axes& own : {y.shape, in[i].shape}) {
            auto size = shape.end() - std::ssize(own);
            for (const int one : own) {
                expect_agreement(one == 1 || *size == 1 || one == *size);
                if (one != 1) *size = one;
                ++size;
            }
        }
        y = in.make(shape, [&](const Axes& at) { return function(y.at(at), in[i].at(at)); });
    }
    return y;
}

Array reshape(const Call& in) {
    return in.reshaped(in[0], fill_in_sizes(in[1].integers(), in[0].size()));
}

Array squeeze(const Call& in) {
    return in.reshaped(in[0], without_axes(in[0].shape, in.node.integers("squeeze_dims")));
}

/// A size of -1 runs to the end.
Array cut(const Call& in, const Axes& begin, Axes sizes) {
    const Array& x = in[0];
    expect_agreement(begin.size() == x.shape.size() && sizes.size() == x.shape.size());
    for (int a = 0; a < x.rank(); ++a) {
        if (sizes[a] == -1) sizes[a] = x.shape[a] - begin[a];
        expect_agreement(begin[a] >= 0 && begin[a] + sizes[a] <= x.shape[a]);
    }
    return in.make(sizes, [&](Axes at) {
        for (int a = 0; a < x.rank(); ++a) at[a] += begin[a];
        return x.at(at);
    });
}

/// x[i], along an axis.
Array pick(const Call& in, int axis, int i) {
    axis = axis_within(axis, in[0].rank());
    Axes begin(in[0].rank()), shape = in[0].shape;
    begin[axis] = axis_within(i, shape[axis]);
    shape[axis] = 1;
    Array y = cut(in, begin, shape);
    y.shape.erase(y.shape.begin() + axis);
    return y;
}

Array strided_slice(const Call& in) {
    if (in.node.integer("shrink_axis_mask") != 1 || in.node.integer("new_axis_mask") != 0 ||
        in.node.integer("ellipsis_mask") != 0 || in.node.integer("begin_mask") != 0) {
        throw Error("it is a slice of another form than x[i]");
    }
    return pick(in, 0, to_integer(in[1].scalar()));
}

/// Joins the first `parts` operands along an axis: one of theirs, or a new one.
Array join(const Call& in, int parts, int axis, bool is_new) {
    const auto shape_of = [&](int i) {
        return is_new ? with_axis(in[i].shape, axis, 1) : in[i].shape;
    };
    Array y{shape_of(0), {}};
    const int along = axis_within(axis, y.rank());
    y.shape[along] = 0;
    for (int i = 0; i < parts; ++i) {
        Axes own = shape_of(i);
        expect_agreement(own.size() == y.shape.size());
        own[along] = y.shape[along] += own[along];
        expect_agreement(own == y.shape);
        count_of(own);
    }
    const int rows = count_of(Axes(y.shape.begin(), y.shape.begin() + along));
    in.allowance.spend(count_of(y.shape) + std::int64_t{rows} * parts);
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < parts; ++i) {
            const int run = in[i].size() / rows;
            const auto first = in[i].values.begin() + row * run;
            y.values.insert(y.values.end(), first, first + run);
        }
    }
    return y;
}

Array tile(const Call& in) {
    Axes shape = in[1].integers();
    expect_agreement(shape.size() == in[0].shape.size());
    for (int a = 0; a < in[0].rank(); ++a) shape[a] = to_integer(1.0 * shape[a] * in[0].shape[a]);
    return in.make(shape, [&](const Axes& at) { return in[0].at(at); });
}

Array transpose(const Call& in) {
    const Axes order = in[1].integers();
    Axes shape, source(in[0].rank());
    expect_agreement(order.size() == source.size());
    for (const int axis : order) {
        expect_agreement(axis >= 0 && std::count(order.begin(), order.end(), axis) == 1);
        shape.push_back(in[0].shape[axis_within(axis, in[0].rank())]);
    }
    return in.make(shape, [&](const Axes& at) {
        for (std::size_t a = 0; a < order.size(); ++a) source[order[a]] = at[a];
        return in[0].at(source);
    });
}

Array range(const Call& in) {
    const float start = in[0].scalar(), step = in[2].scalar();
    const int count = to_integer(std::ceil((in[1].scalar() - start) / step));
    return in.make({count},
                   [&](const Axes& at) { return start + step * static_cast<float>(at[0]); });
}

Array cast(const Call& in) {
    constexpr int float32 = 1;
    if (in.node.number("DstT") == float32) return in.reshaped(in[0], in[0].shape);
    return each(in, [](float x) { return std::trunc(x); });
}

Array sum(const Call& in) {
    return combine(in, [](float a, float b) { return a + b; });
}
Array quotient(const Call& in) {
    return combine(in, [](float a, float b) { return a / b; });
}

const std::map<std::string, Array (*)(const Call&)>& operations() {
    using In = const Call&;
    static const std::map<std::string, Array (*)(const Call&)> table = {
        {"Add", sum},
        {"AddN", sum},
        {"AddV2", sum},
        {"Sub", [](In in) { return combine(in, [](float a, float b) { return a - b; }); }},
        {"Mul", [](In in) { return combine(in, [](float a, float b) { return a * b; }); }},
        {"Div", quotient},
        {"RealDiv", quotient},
        {"Minimum",
         [](In in) { return combine(in, [](float a, float b) { return a < b ? a : b; }); }},
        {"Maximum",
         [](In in) { return combine(in, [](float a, float b) { return a > b ? a : b; }); }},
        {"Neg", [](In in) { return each(in, [](float x) { return -x; }); }},
        {"Exp", [](In in) { return each(in, [](float x) { return std::exp(x); }); }},
        {"Sqrt", [](In in) { return each(in, [](float x) { return std::sqrt(x); }); }},
        {"Rsqrt", [](In in) { return each(in, [](float x) { return 1 / std::sqrt(x); }); }},
        {"Cast", cast},
        {"Range", range},
        {"Fill",
         [](In in) {
             return in.make(in[0].integers(), [&](const Axes&) { return in[1].scalar(); });
         }},
        {"Shape",
         [](In in) { return Array{{in[0].rank()}, {in[0].shape.begin(), in[0].shape.end()}}; }},
        {"Rank", [](In in) { return Array{{}, {static_cast<float>(in[0].rank())}}; }},
        {"Reshape", reshape},
        {"Squeeze", squeeze},
        {"ExpandDims",
         [](In in) {
             return in.reshaped(in[0], with_axis(in[0].shape, to_integer(in[1].scalar()), 1));
         }},
        {"Slice", [](In in) { return cut(in, in[1].integers(), in[2].integers()); }},
        {"StridedSlice", strided_slice},
        {"Unpack", [](In in) { return pick(in, in.node.integer("axis"), in.output); }},
        {"Pack", [](In in) { return join(in, in.count(), in.node.integer("axis"), true); }},
        {"ConcatV2",
         [](In in) {
             return join(in, in.count() - 1, to_integer(in[in.count() - 1].scalar()), false);
         }},
        {"Tile", tile},
        {"Transpose", transpose},
    };
    return table;
}

}  // namespace

bool can_operate(const BasicNode& node) { return operations().contains(node.op); }

Array operate(const BasicNode& node, int output, const Operands& operands, Allowance& allowance) {
    return operations().at(node.op)({node, output, operands, allowance});
}

}  // namespace glassnet::cli
