#pragma once

#include "../layers/batch_norm.hpp"

/// Published graphs often have their batch norms folded: reduced to a scale and a shift, or
/// multiplied into the convolution before them. The statistics are gone. Such a norm is stored
/// with a mean of 0 and a variance of 1 - epsilon, so that
///
///   y = gamma * x + beta
///
/// It can still learn, but only while `frozen`: a batch's statistics would undo the folded scale.
namespace glassnet {

template <class T = float>
T folded_variance(double epsilon) {
    return static_cast<T>(1 - epsilon);
}

template <class T>
bool is_folded(const BatchNorm<T>& norm) {
    const Shape& channels = norm.running_mean.shape;
    return norm.running_mean == Tensor<T>(channels) &&
           norm.running_variance == Tensor<T>::filled(channels, folded_variance<T>(norm.epsilon));
}

}  // namespace glassnet
