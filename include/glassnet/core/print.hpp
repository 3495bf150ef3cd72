#pragma once

#include <array>
#include <charconv>
#include <ostream>
#include <string>
#include <type_traits>

#include "finite.hpp"
#include "parameter.hpp"

/// A tensor as one line of text: its shape, its range and its first values.
///
///   std::cout << x;                        // [1, 2] from 1 to 2: 2, 1
///   std::cout << to_string(x, x.size());   // with all the values
///
/// The printers in tools/debugger write the same lines.
namespace glassnet {

namespace printing {

/// Four digits, with a point in any locale.
template <class T>
std::string text(T value) {
    if constexpr (std::is_integral_v<T>) {
        return std::to_string(value);
    } else {
        std::array<char, 32> digits{};
        char* const first = digits.data();
        return {first, std::to_chars(first, first + 32, value, std::chars_format::general, 4).ptr};
    }
}

/// One NaN would hide the range of the other values, so they are counted apart.
template <class T>
std::string extent(const Tensor<T>& x) {
    T least{}, greatest{};
    int finite = 0;
    for (const T value : x.values) {
        if (!is_finite(static_cast<double>(value))) continue;
        if (finite == 0 || value < least) least = value;
        if (finite == 0 || value > greatest) greatest = value;
        ++finite;
    }
    std::string words = finite > 0 ? " from " + text(least) + " to " + text(greatest) : "";
    if (finite < x.size()) words += " with " + std::to_string(x.size() - finite) + " NOT FINITE";
    return words;
}

template <class T>
std::string summary(const Tensor<T>& x, const Tensor<T>* grad, int shown) {
    if (x.size() == 0) return to_string(x.shape) + " empty";
    std::string line = to_string(x.shape) + extent(x);
    if (grad) line += ", grad" + extent(*grad);
    for (int i = 0; i < x.size(); ++i) {
        line += i == 0 ? ": " : ", ";
        if (i >= shown) return line + "...";
        line += text(x[i]);
        if (grad) line += " (grad " + text((*grad)[i]) + ")";
    }
    return line;
}

}  // namespace printing

template <class T>
std::string to_string(const Tensor<T>& x, int shown = 8) {
    return printing::summary<T>(x, nullptr, shown);
}

/// Each value stands beside its gradient.
template <class T>
std::string to_string(const Parameter<T>& w, int shown = 4) {
    return printing::summary(w.value, w.grad.shape == w.value.shape ? &w.grad : nullptr, shown);
}

inline std::ostream& operator<<(std::ostream& out, const Shape& shape) {
    return out << to_string(shape);
}

template <class T>
std::ostream& operator<<(std::ostream& out, const Tensor<T>& x) {
    return out << to_string(x);
}

template <class T>
std::ostream& operator<<(std::ostream& out, const Parameter<T>& w) {
    return out << to_string(w);
}

}  // namespace glassnet
