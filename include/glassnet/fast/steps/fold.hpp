#pragma once

#include <cmath>
#include <vector>

#include "../../layers/batch_norm.hpp"

namespace glassnet::fast {

/// y = x * scale + shift for each channel; an empty list means scales of 1, or shifts of 0.
/// After a convolution it costs nothing: the scale goes into the weights, and the shift is a bias.
struct Affine {
    std::vector<float> scale, shift;
};

/// With fixed statistics, batch norm is no more than that.
inline Affine fold(const BatchNorm<float>& norm) {
    Affine affine;
    for (int k = 0; k < norm.gamma.value.size(); ++k) {
        const double scale =
            norm.gamma.value[k] / std::sqrt(norm.running_variance[k] + norm.epsilon);
        affine.scale.push_back(static_cast<float>(scale));
        affine.shift.push_back(
            static_cast<float>(norm.beta.value[k] - norm.running_mean[k] * scale));
    }
    return affine;
}

}  // namespace glassnet::fast
