#pragma once

#include <limits>
#include <type_traits>

#include "../../layers/max_pool.hpp"
#include "../../layers/relu.hpp"
#include "dense.hpp"

/// Single layers for a `Sequential`: tensors in and tensors out, so that they mix with any others.
namespace glassnet::fast {

/// A `Conv2d`, a `Pointwise` or a `Depthwise`.
template <class Conv>
class TrainingConv : public Conv {
public:
    /// If false, the backward pass returns nothing, and saves the work.
    bool input_gradient = true;

    TrainingConv(const TrainingEngine& engine, const Conv& plain) : Conv(plain), engine_(engine) {}

    Tensor<float> forward(const Tensor<float>& x) const {
        if (!has_kernel()) return Conv::forward(x);
        Tensor<float> y(this->output_shape(x.shape));
        if constexpr (std::is_same_v<Conv, Conv2d<float>>) {
            const Mixer mixer(engine_, matrix(this->weight.value), {{}, this->bias.value.values});
            convolve(engine_, mixer, Patches(engine_.kernels(), x, this->window), y.data());
        } else if constexpr (std::is_same_v<Conv, Depthwise<float>>) {
            filter_map(engine_, Filter(engine_, *this), x, y.data());
        } else {
            Mixer(engine_, matrix(this->weight.value)).apply(engine_, x, y.data());
        }
        return y;
    }

    Tensor<float> backward(const Tensor<float>& x, const Tensor<float>& dy) {
        if (!has_kernel()) return Conv::backward(x, dy);
        expect_shape("a convolution's backward", dy.shape, this->output_shape(x.shape));
        Tensor<float> dx = input_gradient ? Tensor<float>(x.shape) : Tensor<float>();
        convolve_backward(engine_, static_cast<Conv&>(*this), x, Stored(dy), dx.data());
        if constexpr (std::is_same_v<Conv, Conv2d<float>>) {
            if (this->has_bias()) add_bias_gradient(engine_, dy, this->bias);
        }
        return dx;
    }

private:
    bool has_kernel() const {
        if constexpr (std::is_same_v<Conv, Depthwise<float>>) return Filter::handles(this->window);
        return true;
    }

    TrainingEngine engine_;
};

class TrainingNorm : public BatchNorm<float> {
public:
    using Saved = Measured;

    TrainingNorm(const TrainingEngine& engine, const BatchNorm<float>& plain)
        : BatchNorm<float>(plain), engine_(engine) {}

    Tensor<float> forward(const Tensor<float>& x) const {
        expect_channels("BatchNorm", x.shape, gamma.value.size());
        return written(Normalised(engine_, x, Statistics(*this, x.rows()), Activation::linear));
    }

    Tensor<float> forward(const Tensor<float>& x, Saved& saved) {
        expect_channels("BatchNorm", x.shape, gamma.value.size());
        saved = {engine_.keep(x), *this, moments_of(engine_, x)};
        return written(Normalised(engine_, x, saved.statistics, Activation::linear));
    }

    Tensor<float> backward(const Saved& saved, const Tensor<float>& dy) {
        const Normalised y(engine_, saved.z, saved.statistics, Activation::linear);
        return written(NormBackward(engine_, *this, y, dy));
    }

private:
    Tensor<float> written(const Source& source) const {
        Tensor<float> result(source.shape);
        store(engine_, source, result.data());
        return result;
    }

    TrainingEngine engine_;
};

/// A `ReLU` or a `ReLU6`.
template <class Plain>
class TrainingRectifier : public Plain {
public:
    explicit TrainingRectifier(const TrainingEngine& engine) : engine_(engine) {}

    Tensor<float> forward(const Tensor<float>& x) const { return rectify(x, nullptr); }

    Tensor<float> backward(const Tensor<float>& x, const Tensor<float>& dy) const {
        expect_shape("ReLU::backward", dy.shape, x.shape);
        return rectify(x, dy.data());
    }

private:
    Tensor<float> rectify(const Tensor<float>& x, const float* dy) const {
        const float ceiling =
            std::is_same_v<Plain, ReLU6<float>> ? 6 : (std::numeric_limits<float>::max)();
        Tensor<float> out(x.shape);
        engine_.split(x.size(), 4, [&](const Task& task) {
            const int at = task.range.first;
            engine_.training().rectify(
                {task.range.size(), ceiling, x.data() + at, dy ? dy + at : dy, out.data() + at});
        });
        return out;
    }

    TrainingEngine engine_;
};

class TrainingMaxPool : public MaxPool<float> {
public:
    TrainingMaxPool(const TrainingEngine& engine, const MaxPool<float>& plain)
        : MaxPool<float>(plain), engine_(engine) {}

    Tensor<float> forward(const Tensor<float>& x) const {
        if (window.padding != Padding::none) return MaxPool<float>::forward(x);
        return pool(x, nullptr);
    }

    Tensor<float> backward(const Tensor<float>& x, const Tensor<float>& dy) const {
        if (window.padding != Padding::none) return MaxPool<float>::backward(x, dy);
        expect_shape("MaxPool::backward", dy.shape, output_shape(x.shape));
        return pool(x, &dy);
    }

private:
    Tensor<float> pool(const Tensor<float>& x, const Tensor<float>* dy) const {
        const Shape y = output_shape(x.shape);
        Tensor<float> out(dy ? x.shape : y);
        engine_.split(y[0], 8 * std::int64_t{x.size() / y[0]}, [&](const Task& task) {
            for (int n = task.range.first; n < task.range.last; ++n) {
                for (int r = 0; r < y[1]; ++r) {
                    const int top = r * window.stride;
                    engine_.training().pool_row(
                        {y[2], y[3], window.height, window.width, window.stride,
                         Index{x.shape[2]} * y[3], &x(n, top, 0, 0),
                         dy ? &(*dy)(n, r, 0, 0) : nullptr, &out(n, dy ? top : r, 0, 0)});
                }
            }
        });
        return out;
    }

    TrainingEngine engine_;
};

}  // namespace glassnet::fast
