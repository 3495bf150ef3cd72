// How an answer is marked. Its forward pass must agree with the library's, so that changing the
// question is no solution, and its backward pass must agree with nudging.
#pragma once

#include <cmath>
#include <string>

#include <glassnet/core/print.hpp>
#include <glassnet/explain/gradient_check.hpp>

namespace glassnet::lab {

inline Tensor<double> drawn(const Shape& shape, Random& random) {
    Tensor<double> x(shape);
    fill_normal(x, random);
    return x;
}

inline void expect_near(const std::string& what, double found, double expected) {
    if (std::abs(found - expected) <= 1e-9 * (1 + std::abs(expected))) return;
    throw Error(what + " is " + printing::text(found) + ", but should be " +
                printing::text(expected) + ".");
}

inline void expect_near(const std::string& what, const Tensor<double>& found,
                        const Tensor<double>& expected) {
    expect_shape(what.c_str(), found.shape, expected.shape);
    for (int i = 0; i < found.size(); ++i) {
        expect_near(what + position(i, found.shape), found[i], expected[i]);
    }
}

/// One wrong gradient at a time is enough to think about.
inline void expect_passed(const GradientReport& report) {
    if (!report) throw Error(to_string(report.faults.front()));
}

/// Gives both layers the same random weights first.
template <class Answer, class Library>
void mark_layer(Answer answer, Library library, const Shape& input, Random& random) {
    HeldLayer<double, Answer> held(std::move(answer));
    HeldLayer<double, Library> right(std::move(library));
    const NamedTensors<double> ours = held.tensors(), theirs = right.tensors();
    if (ours.size() != theirs.size()) throw Error("tensors() no longer lists the layer's tensors.");
    for (std::size_t k = 0; k < ours.size(); ++k) {
        if (!theirs[k].grad) continue;
        expect_near("The size of " + ours[k].name, ours[k].value->size(), theirs[k].value->size());
        fill_normal(*theirs[k].value, random);
        ours[k].value->values = theirs[k].value->values;
    }

    const Tensor<double> x = drawn(input, random);
    AnyLayer<double>::Saved saved;
    expect_near("In forward, y", held.forward(x), right.forward(x));
    expect_near("In training, y", held.forward(x, saved), right.forward(x, saved));
    expect_passed(check_gradients(held.layer, x, {.samples = 60, .seed = random.bits()}));
}

template <class Answer, class Library, class Target>
void mark_loss(const Answer& answer, const Library& library, const Tensor<double>& x,
               const Target& target) {
    expect_near("In forward, the loss", answer.forward(x, target), library.forward(x, target));
    expect_passed(check_loss(answer, x, target));
}

}  // namespace glassnet::lab
