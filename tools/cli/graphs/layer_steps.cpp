#include "layer_steps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace glassnet::cli {

Tensor<float> filters_first(const std::vector<float>& values, int height, int width, int in,
                            int out) {
    Tensor<float> weight({out, height, width, in});
    const int taps = height * width * in;
    for (int t = 0; t < taps; ++t)
        for (int o = 0; o < out; ++o) weight[o * taps + t] = values[t * out + o];
    return weight;
}

Tensor<float> dense_weight(const Array& matrix, bool transposed) {
    const Axes& s = matrix.shape;
    if (matrix.rank() != 2) throw Error("it is no dense layer");
    return transposed ? Tensor<float>({s[0], 1, 1, s[1]}, matrix.values)
                      : filters_first(matrix.values, 1, 1, s[0], s[1]);
}

void begin_scaling(Convolution& layer, double scale) {
    if (layer.channels() > 1'000'000) throw Error("it has more than 1,000,000 channels");
    layer.scale.assign(layer.channels(), scale);
    layer.shift.assign(layer.channels(), 0);
}

Affine affine_of(const BasicNode& node, int x, const std::vector<float>& constant) {
    const bool divides = node.is({"Div", "RealDiv"});
    if (x == 1 && (divides || node.op == "Sub")) throw Error("its constant comes first");
    Affine affine;
    for (const double c : constant) {
        affine.scale.push_back(divides ? 1 / c : node.op == "Mul" ? c : 1);
        affine.shift.push_back(divides || node.op == "Mul" ? 0 : node.op == "Sub" ? -c : c);
    }
    return affine;
}

void apply_affine(Convolution& layer, const Affine& step) {
    for (int k = 0; k < layer.channels(); ++k) {
        layer.scale[k] *= step.scale[k];
        layer.shift[k] = layer.shift[k] * step.scale[k] + step.shift[k];
    }
}

void apply_norm(Convolution& layer, const std::vector<float>& gamma, const std::vector<float>& beta,
                NormStatistics measured) {
    const bool unscaled = all_equal(layer.scale, 1);
    for (int k = 0; k < layer.channels(); ++k) {
        const double factor = gamma[k] / std::sqrt(measured.variance[k] + measured.epsilon);
        const double mean = measured.mean[k] - layer.shift[k];  // before any bias
        measured.mean[k] = static_cast<float>(mean);
        layer.scale[k] *= factor;
        layer.shift[k] = beta[k] - mean * factor;
    }
    if (unscaled) keep_statistics(layer, std::move(measured));
}

void keep_statistics(Convolution& layer, NormStatistics statistics) {
    if (!(0 < statistics.epsilon && statistics.epsilon < 1)) {
        throw Error("its epsilon is not between 0 and 1");
    }
    layer.statistics = std::move(statistics);
}

bool all_equal(const std::vector<double>& values, double value) {
    return std::count(values.begin(), values.end(), value) == std::ssize(values);
}

}  // namespace glassnet::cli
