#pragma once

#include "inference/inverted_residual.hpp"
#include "inference/layers.hpp"
#include "steps/resize.hpp"

namespace glassnet::fast {

/// The path for a network in use: `MobileNetV2<fast::Inference>(network, fast::Inference())`.
/// Its parts are packed copies. They have no backward pass, and any threads may share them.
struct Inference : Engine {
    using Number = float;
    using Map = fast::Map;
    using Stem = PackedStem;
    using Block = PackedBlock;
    using PointwiseBlock = PackedPointwise;
    using DepthwiseBlock = PackedDepthwise;
    using Pool = AveragePool;
    using Dense = PackedDense;

    explicit Inference(const RunOptions& options = {}, Isa isa = best_isa())
        : Engine(options,
                 kernels_for(options.precision == Precision::int16 ? for_integers(isa) : isa)) {}

    /// On the threads and memory of another path.
    explicit Inference(const Engine& engine) : Engine(engine) {}

    Tensor<float> preprocess(const ImageView& picture, const Preprocessing& steps) const {
        return fast::preprocess(kernels(), picture, steps);
    }

    Stem adopt(const Plain<float>::Stem& plain) const { return {*this, plain}; }
    Block adopt(const Plain<float>::Block& plain) const { return {*this, plain}; }
    PointwiseBlock adopt(const Plain<float>::PointwiseBlock& plain) const { return {*this, plain}; }
    DepthwiseBlock adopt(const Plain<float>::DepthwiseBlock& plain) const { return {*this, plain}; }
    Pool adopt(const Plain<float>::Pool& /*plain*/) const { return Pool(*this); }
    Pool adopt(const Pool& /*other*/) const { return Pool(*this); }
    Dense adopt(const Plain<float>::Dense& plain) const { return {*this, plain}; }
};

}  // namespace glassnet::fast
