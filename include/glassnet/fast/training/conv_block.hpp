#pragma once

#include <type_traits>

#include "../inference/layers.hpp"
#include "convolutions.hpp"

namespace glassnet::fast {

/// Convolution, batch norm and ReLU6 in training. `Packed` is the same block in use.
template <class Conv, class Packed>
class TrainingConvBlock : public ConvBlock<Conv> {
public:
    static constexpr bool is_stem = std::is_same_v<Conv, Conv2d<float>>;

    /// If false, the stem's backward pass returns nothing, and saves the work.
    bool input_gradient = true;

    struct Saved {
        Map x;
        Measured convolved;
    };

    TrainingConvBlock(const TrainingEngine& engine, const ConvBlock<Conv>& plain)
        : ConvBlock<Conv>(plain), engine_(engine) {
        if constexpr (is_stem) expect_no_bias(plain.conv);
    }

    Map forward(const View& x) const { return Packed(engine_, *this).forward(x); }

    Map forward(const View& x, Saved& saved) {
        const Shape output = this->conv.output_shape(x.shape);
        saved = {engine_.keep(x), {}};
        saved.convolved = convolve(engine_, this->conv, saved.x, this->norm);
        Map y = engine_.map(output);
        store(engine_, activated(saved), y.data());
        return y;
    }

    /// The stem returns a tensor, as the slope along the pictures; the others return a map.
    auto backward(const Saved& saved, const View& dy) {
        const Normalised y = activated(saved);
        const NormBackward dconvolved(engine_, this->norm, y, dy);
        std::conditional_t<is_stem, Tensor<float>, Map> dx;
        if constexpr (is_stem) {
            if (input_gradient) dx = Tensor<float>(saved.x.shape);
        } else {
            dx = engine_.map(saved.x.shape);
        }
        convolve_backward(engine_, this->conv, saved.x, dconvolved, dx.data());
        return dx;
    }

private:
    Normalised activated(const Saved& saved) const {
        return {engine_, saved.convolved.z, saved.convolved.statistics, this->activation};
    }

    TrainingEngine engine_;
};

/// The average pool between a map and the classifier.
struct TrainingPool : AveragePool {
    using AveragePool::AveragePool;

    Map backward(const View& x, const Tensor<float>& dy) const {
        expect_shape("GlobalAveragePool::backward", dy.shape,
                     GlobalAveragePool<float>::output_shape(x.shape));
        Map dx = engine.map(x.shape);
        const int area = x.shape[1] * x.shape[2], channels = x.shape[3];
        engine.split(x.shape[0], 4 * std::int64_t{area} * channels, [&](const Task& task) {
            for (int n = task.range.first; n < task.range.last; ++n) {
                float* first = dx.pixel(n * area);
                for (int k = 0; k < channels; ++k) first[k] = dy(n, k) / static_cast<float>(area);
                for (int p = 1; p < area; ++p) std::copy_n(first, channels, dx.pixel(n * area + p));
            }
        });
        return dx;
    }
};

}  // namespace glassnet::fast
