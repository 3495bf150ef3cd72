#pragma once

#include <cmath>

#include "../core/tensor.hpp"

namespace glassnet {

/// |x[n]| = sqrt(sum_i x[n,i]^2)
template <class T>
double row_length(const Tensor<T>& x, int n) {
    double squares = 0;
    for (int i = 0; i < x.channels(); ++i) squares += static_cast<double>(x(n, i)) * x(n, i);
    return std::sqrt(squares);
}

/// Scales each fingerprint to length 1, so that only its direction counts, and the dot product of
/// two of them is the cosine of the angle between them. A row of zeros stays so. Handbook 7.3.
template <class T>
Tensor<T> unit_length(Tensor<T> x) {
    for (int n = 0; n < x.rows(); ++n) {
        const double length = row_length(x, n);
        if (length == 0) continue;
        for (int i = 0; i < x.channels(); ++i) x(n, i) = static_cast<T>(x(n, i) / length);
    }
    return x;
}

}  // namespace glassnet
