#pragma once

#include <concepts>

#include "../layers/conv2d.hpp"
#include "../layers/dense.hpp"
#include "../layers/global_average_pool.hpp"
#include "conv_block.hpp"
#include "inverted_residual.hpp"

namespace glassnet {

/// The numbers in which a network in use multiplies. 16-bit integers are nearly twice as fast, and
/// change a score in its third digit.
enum class Precision { fp32, int16 };

/// How a model is to run. The plain path has nothing to choose, and ignores these.
struct RunOptions {
    int threads = 0;  ///< The caller's own included; 0 means one for each core.
    Precision precision = Precision::fp32;
};

/// A path names the parts from which a network is wired. This one names the textbook's.
template <std::floating_point T>
struct Plain {
    using Number = T;
    using Map = Tensor<T>;  // a feature map on its way between two blocks
    using Stem = ConvBlock<Conv2d<T>>;
    using Block = InvertedResidual<T>;
    using PointwiseBlock = ConvBlock<Pointwise<T>>;
    using DepthwiseBlock = ConvBlock<Depthwise<T>>;
    using Pool = GlobalAveragePool<T>;
    using Dense = glassnet::Dense<T>;

    explicit Plain(const RunOptions& /*options*/ = {}) {}

    /// Makes this path's version of a plain part.
    template <class Part>
    Part adopt(const Part& part) const {
        return part;
    }
};

}  // namespace glassnet
