#pragma once

#include <concepts>

#include "../layers/conv2d.hpp"
#include "../layers/dense.hpp"
#include "../layers/global_average_pool.hpp"
#include "conv_block.hpp"
#include "inverted_residual.hpp"
#include "run_options.hpp"

namespace glassnet {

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
