#pragma once

#include <cmath>
#include <concepts>

#include "../core/named_tensors.hpp"

namespace glassnet {

/// Batch normalisation: shifts and scales each channel to mean 0 and variance 1, then lets training
/// choose a better scale (gamma) and shift (beta).
///
///   z[p,k] = (x[p,k] - mean[k]) / sqrt(variance[k] + epsilon)
///   y[p,k] = gamma[k] * z[p,k] + beta[k]
///
/// Training measures the mean and variance over the batch's P pixels, and keeps a running average
/// of them. A network in use takes that average, so that no answer depends on the rest of a batch.
template <std::floating_point T>
struct BatchNorm {
    using Number = T;

    Parameter<T> gamma, beta;                  // [channels]
    Tensor<T> running_mean, running_variance;  // [channels]
    double epsilon;
    double momentum = 0.1;  // the newest batch's share of the running average
    bool frozen = false;    // use the running statistics in training too, and leave them alone

    struct Saved {
        Tensor<T> x, mean, variance;
        bool from_batch = false;
    };

    explicit BatchNorm(int channels, double small_number = 1e-5)
        : gamma({channels}),
          beta({channels}),
          running_mean(Shape{channels}),
          running_variance(Tensor<T>::filled({channels}, 1)),
          epsilon(small_number) {
        gamma.value = Tensor<T>::filled({channels}, 1);
    }

    Tensor<T> forward(const Tensor<T>& x) const {
        return normalise(x, running_mean, running_variance);
    }

    /// mean[k] = sum_p x[p,k] / P        variance[k] = sum_p (x[p,k] - mean[k])^2 / P
    Tensor<T> forward(const Tensor<T>& x, Saved& saved) {
        expect_channels("BatchNorm", x.shape, gamma.value.size());
        const int pixels = x.rows();
        saved = {x, running_mean, running_variance, measures_batch(pixels)};
        if (saved.from_batch) {
            for (int k = 0; k < x.channels(); ++k) {
                double sum = 0, squares = 0;
                for (int p = 0; p < pixels; ++p) sum += x(p, k);
                const double mean = sum / pixels;
                for (int p = 0; p < pixels; ++p) squares += (x(p, k) - mean) * (x(p, k) - mean);
                saved.mean(k) = static_cast<T>(mean);
                saved.variance(k) = static_cast<T>(squares / pixels);
                remember(k, mean, squares / pixels, pixels);
            }
        }
        return normalise(x, saved.mean, saved.variance);
    }

    /// From y = gamma * z + beta:   dgamma += sum_p dy * z      dbeta += sum_p dy
    ///
    /// With fixed statistics, x reaches y by one road: dx = dy * gamma / deviation. With the
    /// batch's, it also moves the mean and the variance, and through them every other z. Those two
    /// roads take away the part of dy that a shift or a stretch of the whole batch would explain:
    ///   dx = (dy - mean_p(dy) - z * mean_p(dy * z)) * gamma / deviation
    Tensor<T> backward(const Saved& saved, const Tensor<T>& dy) {
        expect_shape("BatchNorm::backward", dy.shape, saved.x.shape);
        const int pixels = dy.rows();
        Tensor<T> dx(dy.shape);
        for (int k = 0; k < dy.channels(); ++k) {
            const double deviation = std::sqrt(saved.variance(k) + epsilon);
            const auto z = [&](int p) { return (saved.x(p, k) - saved.mean(k)) / deviation; };
            double sum_dy = 0, sum_dy_z = 0;
            for (int p = 0; p < pixels; ++p) {
                sum_dy += dy(p, k);
                sum_dy_z += dy(p, k) * z(p);
            }
            gamma.grad(k) += static_cast<T>(sum_dy_z);
            beta.grad(k) += static_cast<T>(sum_dy);
            for (int p = 0; p < pixels; ++p) {
                const double explained = saved.from_batch ? (sum_dy + z(p) * sum_dy_z) / pixels : 0;
                dx(p, k) = static_cast<T>((dy(p, k) - explained) * gamma.value(k) / deviation);
            }
        }
        return dx;
    }

    /// A single value has no variance, so a batch of one pixel is treated as frozen.
    bool measures_batch(int pixels) const { return !frozen && pixels > 1; }

    /// Moves channel k's running statistics towards a batch's. A sample's variance is too small
    /// by (P - 1) / P on average, which is corrected here.
    void remember(int k, double mean, double variance, int pixels) {
        const double unbiased = variance * pixels / (pixels - 1);
        running_mean(k) += static_cast<T>(momentum * (mean - running_mean(k)));
        running_variance(k) += static_cast<T>(momentum * (unbiased - running_variance(k)));
    }

    NamedTensors<T> tensors() {
        return {{"gamma", gamma},
                {"beta", beta},
                {"running_mean", running_mean},
                {"running_variance", running_variance}};
    }

private:
    Tensor<T> normalise(const Tensor<T>& x, const Tensor<T>& mean,
                        const Tensor<T>& variance) const {
        expect_channels("BatchNorm", x.shape, gamma.value.size());
        const int pixels = x.rows();
        Tensor<T> y(x.shape);
        for (int k = 0; k < x.channels(); ++k) {
            const auto deviation = static_cast<T>(std::sqrt(variance(k) + epsilon));
            for (int p = 0; p < pixels; ++p) {
                const T z = (x(p, k) - mean(k)) / deviation;
                y(p, k) = gamma.value(k) * z + beta.value(k);
            }
        }
        return y;
    }
};

}  // namespace glassnet
