#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "../core/finite.hpp"
#include "../core/tensor.hpp"
#include "gradient_report.hpp"

/// Each common mistake leaves its own pattern in the wrong numbers.
namespace glassnet::gradient_hints {

using Slopes = std::vector<SlopeComparison>;

/// A matrix's values column by column, in the same shape: what swapped indices read or write.
inline Tensor<double> transposed(const Tensor<double>& matrix) {
    Tensor<double> swapped(matrix.shape);
    for (int r = 0; r < matrix.rows(); ++r)
        for (int c = 0; c < matrix.channels(); ++c) swapped[c * matrix.rows() + r] = matrix(r, c);
    return swapped;
}

/// Undoes `transposed`.
inline Tensor<double> untransposed(const Tensor<double>& matrix) {
    return {matrix.shape, transposed({{matrix.channels(), matrix.rows()}, matrix.values}).values};
}

/// Is `gradient`, to four digits, the expected one times `factor`?
inline bool matches(const Slopes& slopes, const Tensor<double>& gradient, double factor = 1) {
    double size = 0, miss = 0;
    for (const SlopeComparison& slope : slopes) {
        if (slope.index == SlopeComparison::all_at_once) return false;
        size += std::abs(factor * slope.expected);
        miss += std::abs(factor * slope.expected - gradient[slope.index]);
    }
    return is_finite(miss) && miss <= 1e-4 * size;
}

/// The k for which computed = k * expected, or 0 if there is none.
inline double common_factor(const Slopes& slopes, const Tensor<double>& computed) {
    double product = 0, square = 0;
    for (const SlopeComparison& slope : slopes) {
        product += slope.computed * slope.expected;
        square += slope.expected * slope.expected;
    }
    if (square == 0 || product == 0 || !matches(slopes, computed, product / square)) return 0;
    // Any one pair of numbers has a ratio, which means something only if it is a round one.
    const double ratio = std::fmax(std::abs(product / square), std::abs(square / product));
    return slopes.size() > 1 || std::abs(ratio - std::round(ratio)) < 1e-4 ? product / square : 0;
}

/// What the numbers alone suggest, or "" if they show no pattern.
inline std::string from_pattern(const Slopes& slopes, const Tensor<double>& computed) {
    if (!std::ranges::all_of(computed.values, [](double g) { return is_finite(g); })) {
        return "backward gives NaN or infinity. Does it divide by zero, or take the log or root "
               "of a number that is not positive?";
    }
    if (std::ranges::all_of(computed.values, [](double g) { return std::abs(g) < 1e-14; })) {
        return "the computed gradient is all zero. Does backward write it at all?";
    }
    const double factor = common_factor(slopes, computed);
    if (std::abs(factor + 1) < 1e-4) {
        return "the sign is flipped. A gradient points uphill; the optimiser supplies the minus.";
    }
    if (factor != 0 && std::abs(factor - 1) > 1e-4) {
        std::array<char, 32> number{};
        std::snprintf(number.data(), number.size(), "%.4g", factor);
        return std::string("every slope is ") + number.data() +
               " times what it should be. Look for a constant factor, such as a square's 2 or a "
               "mean's 1/N.";
    }
    if (computed.shape.rank == 2 && matches(slopes, untransposed(computed))) {
        return "the right numbers are in the wrong places: the gradient is transposed. Swap its "
               "two indices.";
    }
    return "";
}

/// Where to look when no pattern fits.
inline std::string in_general(const Slopes& slopes) {
    if (slopes.front().index == SlopeComparison::all_at_once) {
        return "each slope seems right alone, but not their sum. Where values tie for a maximum, "
               "do all of them get the whole slope? Only one should.";
    }
    const bool some_agree = std::ranges::any_of(
        slopes, [](const SlopeComparison& slope) { return slope.agrees && slope.computed != 0; });
    return std::string(some_agree ? "only some slopes are wrong. Check each loop's limits and "
                                    "each branch."
                                  : "derive the formula again, one factor at a time.") +
           " A value that feeds several outputs gets the sum of their slopes: +=, not =.";
}

}  // namespace glassnet::gradient_hints
