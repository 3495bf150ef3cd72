#pragma once

#include <concepts>

#include "../core/random.hpp"
#include "../core/tensor.hpp"

namespace glassnet {

/// In training, silences a random share of the values, so that no neuron can lean on one input.
/// The survivors grow to keep the average, so a network in use simply passes everything on.
template <std::floating_point T>
struct Dropout {
    using Number = T;

    double rate;
    Random random;

    struct Saved {
        Tensor<T> mask;  // 0 where a value was dropped, 1 / (1 - rate) elsewhere
    };

    explicit Dropout(double share, Random draws = Random()) : rate(share), random(draws) {
        if (!(0 <= rate && rate < 1)) throw Error("Dropout: the rate must be from 0 to below 1");
    }

    Tensor<T> forward(const Tensor<T>& x) const { return x; }

    /// y = x * mask
    Tensor<T> forward(const Tensor<T>& x, Saved& saved) {
        saved.mask = Tensor<T>(x.shape);
        Tensor<T> y(x.shape);
        for (int i = 0; i < x.size(); ++i) {
            saved.mask[i] = random.chance(rate) ? 0 : static_cast<T>(1 / (1 - rate));
            y[i] = x[i] * saved.mask[i];
        }
        return y;
    }

    /// Once drawn, the mask is a constant factor: dx = dy * mask
    Tensor<T> backward(const Saved& saved, const Tensor<T>& dy) const {
        expect_shape("Dropout::backward", dy.shape, saved.mask.shape);
        Tensor<T> dx(dy.shape);
        for (int i = 0; i < dy.size(); ++i) dx[i] = dy[i] * saved.mask[i];
        return dx;
    }
};

}  // namespace glassnet
