#pragma once

#include <cmath>
#include <vector>

#include "../../layers/batch_norm.hpp"

namespace glassnet {

/// Running statistics start at mean 0 and variance 1, and at the usual momentum would remember that
/// for dozens of steps. So over the first ten they are the plain mean of the batches so far.
inline void keep_statistics_fresh(const std::vector<BatchNorm<float>*>& norms, int step) {
    for (BatchNorm<float>* norm : norms) norm->momentum = std::fmax(0.1, 1.0 / (step + 1));
}

}  // namespace glassnet
