#pragma once

#include <concepts>

#include "training/adam.hpp"
#include "training/conv_block.hpp"
#include "training/inverted_residual.hpp"
#include "training/layers.hpp"

namespace glassnet::fast {

/// The path for a network that learns: `MobileNetV2<fast::Training>(network, fast::Training())`.
/// Its parts inherit the plain ones' parameters, and replace both passes and what is saved between
/// them. On one instruction set, results do not depend on the number of threads.
struct Training : TrainingEngine {
    using Number = float;
    using Map = fast::Map;
    using Stem = TrainingConvBlock<Conv2d<float>, PackedStem>;
    using Block = TrainingBlock;
    using PointwiseBlock = TrainingConvBlock<Pointwise<float>, PackedPointwise>;
    using DepthwiseBlock = TrainingConvBlock<Depthwise<float>, PackedDepthwise>;
    using Pool = TrainingPool;
    using Dense = TrainingDense;

    /// Whether a network's backward pass returns the slope along its input. Training has no use for
    /// it, so set this to false before making the network.
    bool input_gradient = true;

    explicit Training(const RunOptions& options = {}, Isa isa = best_isa())
        : TrainingEngine(options, kernels_for(isa), training_kernels_for(isa)) {}

    explicit Training(const TrainingEngine& engine) : TrainingEngine(engine) {}

    /// The fast version of a part, or of Adam. A layer that has none, such as a student's own,
    /// stays as it is; so does one that inherits from ours and may have changed it.
    template <class Part>
    auto adopt(const Part& part) const {
        if constexpr (is<Part, Plain<float>::Stem, Stem>) {
            Stem stem(*this, part);
            stem.input_gradient = input_gradient;
            return stem;
        } else if constexpr (is<Part, Plain<float>::Block, Block>) {
            return Block(*this, part);
        } else if constexpr (is<Part, Plain<float>::PointwiseBlock, PointwiseBlock>) {
            return PointwiseBlock(*this, part);
        } else if constexpr (is<Part, Plain<float>::DepthwiseBlock, DepthwiseBlock>) {
            return DepthwiseBlock(*this, part);
        } else if constexpr (is<Part, Plain<float>::Pool, Pool>) {
            return Pool(*this);
        } else if constexpr (is<Part, Plain<float>::Dense, Dense>) {
            return Dense(*this, part);
        } else if constexpr (is<Part, Conv2d<float>, Pointwise<float>, Depthwise<float>>) {
            return TrainingConv<Part>(*this, part);
        } else if constexpr (is<Part, BatchNorm<float>>) {
            return TrainingNorm(*this, part);
        } else if constexpr (is<Part, ReLU<float>, ReLU6<float>>) {
            return TrainingRectifier<Part>(*this);
        } else if constexpr (is<Part, MaxPool<float>>) {
            return TrainingMaxPool(*this, part);
        } else if constexpr (is<Part, glassnet::Adam<float>>) {
            return Adam(*this, part);
        } else {
            return part;
        }
    }

private:
    template <class Part, class... Kinds>
    static constexpr bool is = (std::same_as<Part, Kinds> || ...);
};

}  // namespace glassnet::fast
