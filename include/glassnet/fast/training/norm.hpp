#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "../../models/conv_block.hpp"
#include "../steps/source.hpp"
#include "shards.hpp"

/// Batch norm in training, taken apart. Its sums are gathered by the step that makes its input z,
/// and its output is made by the step that reads it. So only z is ever stored.
namespace glassnet::fast {

/// y = (z - mean) * scale + beta
struct Statistics {
    std::vector<float> mean, scale, beta;
    std::vector<double> deviation;
    int pixels = 0;
    bool from_batch = false;

    Statistics() = default;

    /// Starts from the running statistics.
    Statistics(const BatchNorm<float>& norm, int batch_pixels)
        : mean(norm.running_mean.values),
          scale(mean.size()),
          beta(norm.beta.value.values),
          deviation(mean.size()),
          pixels(batch_pixels) {
        for (int k = 0; k < channels(); ++k) set_variance(norm, k, norm.running_variance[k]);
    }

    int channels() const { return static_cast<int>(mean.size()); }

    /// Takes the batch's statistics for channel k instead.
    void measure(BatchNorm<float>& norm, int k, double batch_mean, double variance) {
        if (variance < 0) variance = 0;  // by rounding
        from_batch = true;
        mean[k] = static_cast<float>(batch_mean);
        set_variance(norm, k, variance);
        norm.remember(k, batch_mean, variance, pixels);
    }

private:
    void set_variance(const BatchNorm<float>& norm, int k, double variance) {
        deviation[k] = std::sqrt(variance + norm.epsilon);
        scale[k] = static_cast<float>(norm.gamma.value[k] / deviation[k]);
    }
};

/// All that is kept of a convolution and the batch norm after it.
struct Measured {
    Map z;
    Statistics statistics;

    Measured() = default;

    Measured(Map convolved, BatchNorm<float>& norm, const ChannelSums& moments)
        : z(std::move(convolved)), statistics(norm, z.shape.rows()) {
        const int pixels = statistics.pixels;
        if (!norm.measures_batch(pixels)) return;
        for (int k = 0; k < statistics.channels(); ++k) {
            const double mean = moments.first(k) / pixels;
            statistics.measure(norm, k, mean, moments.second(k) / pixels - mean * mean);
        }
    }
};

inline ChannelSums moments_of(const TrainingEngine& engine, const View& x) {
    const int pixels = x.shape.rows(), channels = x.shape.channels();
    ChannelSums moments(engine, shard_count(pixels / 4, 0), channels);
    engine.run(pixels, moments.shards(), [&](const Task& task) {
        task.range.in_pieces(pixels_at_once(channels), [&](Range piece) {
            moments.add_moments(task, x.pixel(piece.first), piece.size());
        });
    });
    return moments;
}

/// activation(norm(z) + add), made on demand.
struct Normalised final : Source {
    const TrainingKernels& kernels;
    View z;
    const Statistics& statistics;
    bool relu6;
    const float* add;

    Normalised(const TrainingEngine& engine, const View& input, const Statistics& measured,
               Activation activation, const float* shortcut = nullptr)
        : Source(input.shape),
          kernels(engine.training()),
          z(input),
          statistics(measured),
          relu6(activation == Activation::relu6),
          add(shortcut) {}

    const float* read(Range pixels, float* room) const override {
        const Index at = Index{pixels.first} * shape.channels();
        kernels.blend({pixels.size(), shape.channels(), z.data + at, statistics.mean.data(),
                       statistics.scale.data(), statistics.beta.data(), room, add ? add + at : add,
                       nullptr, relu6});
        return room;
    }

    void announce(Range pixels) const override { fetch(z, pixels); }
};

/// The backward pass of layers/batch_norm.hpp, with g the slope along its output, regrouped as
///   dz = g * scale + (z - mean) * stretch + shift
struct NormSlopes {
    std::vector<float> stretch, shift;

    explicit NormSlopes(int channels) : stretch(channels), shift(channels) {}

    /// Takes sum_p g and sum_p g * (z - mean) of channel k, and adds to gamma's and beta's slopes.
    void set(BatchNorm<float>& norm, const Statistics& s, int k, double sum, double product) {
        const double dgamma = product / s.deviation[k];
        norm.gamma.grad[k] += static_cast<float>(dgamma);
        norm.beta.grad[k] += static_cast<float>(sum);
        if (!s.from_batch) return;
        stretch[k] = static_cast<float>(-s.scale[k] * dgamma / s.deviation[k] / s.pixels);
        shift[k] = static_cast<float>(-s.scale[k] * sum / s.pixels);
    }
};

/// The slope along z, made on demand from dy, the slope along `y`.
class NormBackward final : public Source {
public:
    /// For a dy whose sums were gathered as it was made.
    NormBackward(BatchNorm<float>& norm, const Normalised& y, const View& dy,
                 const ChannelSums& sums)
        : Source(y.shape), y_(y), dy_(dy), slopes_(shape.channels()) {
        for (int k = 0; k < shape.channels(); ++k) {
            slopes_.set(norm, y.statistics, k, sums.first(k), sums.second(k));
        }
    }

    NormBackward(const TrainingEngine& engine, BatchNorm<float>& norm, const Normalised& y,
                 const View& dy)
        : NormBackward(norm, y, dy, gather(engine, y, dy)) {}

    const float* read(Range pixels, float* room) const override {
        const Statistics& s = y_.statistics;
        const float *z = y_.z.pixel(pixels.first), *g = dy_.pixel(pixels.first);
        if (y_.relu6) {
            y_.kernels.gate({pixels.size(), s.channels(), g, y_.read(pixels, room), z,
                             s.mean.data(), room, nullptr, nullptr});
            g = room;
        }
        y_.kernels.blend({pixels.size(), s.channels(), z, s.mean.data(), slopes_.stretch.data(),
                          slopes_.shift.data(), room, g, s.scale.data()});
        return room;
    }

    void announce(Range pixels) const override {
        fetch(dy_, pixels);
        y_.announce(pixels);
    }

private:
    static ChannelSums gather(const TrainingEngine& engine, const Normalised& y, const View& dy) {
        expect_shape("BatchNorm::backward", dy.shape, y.shape);
        const int pixels = y.shape.rows(), channels = y.shape.channels();
        ChannelSums sums(engine, shard_count(pixels / 4, 0), channels);
        engine.run(pixels, sums.shards(), [&](const Task& task) {
            const Buffer room = task.scratch(pixels_at_once(channels), channels);
            task.range.in_pieces(pixels_at_once(channels), [&](Range piece) {
                sums.add_gated(task, piece.size(), dy.pixel(piece.first),
                               y.relu6 ? y.read(piece, room.data()) : nullptr,
                               y.z.pixel(piece.first), y.statistics.mean.data(), room.data());
            });
        });
        return sums;
    }

    const Normalised& y_;
    View dy_;
    NormSlopes slopes_;
};

}  // namespace glassnet::fast
