#pragma once

#include <vector>

#include "convolutions.hpp"
#include "node.hpp"

/// What the nodes of any framework do to a layer.
namespace glassnet::cli {

/// From [height, width, in, out] to [out, height, width, in].
Tensor<float> filters_first(const std::vector<float>& values, int height, int width, int in,
                            int out);

/// A dense layer's weight. The matrix is [in, out], or [out, in] if it is `transposed`.
Tensor<float> dense_weight(const Array& matrix, bool transposed);

/// Gives every channel of a new layer this scale, and no shift.
void begin_scaling(Convolution& layer, double scale = 1);

/// A node that adds, subtracts, multiplies or divides by a constant: y = x * scale + shift.
struct Affine {
    std::vector<double> scale, shift;
};

/// `x` says which of the node's two inputs is not the constant, which has a value for each channel.
Affine affine_of(const BasicNode& node, int x, const std::vector<float>& constant);

void apply_affine(Convolution& layer, const Affine& step);

void apply_norm(Convolution& layer, const std::vector<float>& gamma, const std::vector<float>& beta,
                NormStatistics measured);

void keep_statistics(Convolution& layer, NormStatistics statistics);

bool all_equal(const std::vector<double>& values, double value);

}  // namespace glassnet::cli
