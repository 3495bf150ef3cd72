#pragma once

#include <algorithm>
#include <vector>

#include "../../layers/pointwise.hpp"
#include "mix.hpp"

/// The expansion of an inverted residual in training, whose wide tensor z = w x is never stored.
///
/// Batch norm needs z's statistics before it can give any output. But z is linear in x, so with
/// c = x - mean(x) and the small matrix S = sum_p c c^T, they follow from the thin input:
///   mean(z[h]) = w[h] . mean(x)          P * variance(z[h]) = w[h] . S w[h]
/// Then the norm folds into the weights, as in a network in use: y = relu6(scale * w c + beta).
///
/// Backwards, the norm again needs sums before it can give any dz = g * scale + w c * stretch +
/// shift. But dz is linear too, so one pass over g gathers G = sum_p g c^T and the first term of
/// dx, and the rest is done on thin things afterwards:
///   sum_p g[h] * (z[h] - mean) = w[h] . G[h]
///   dw[h] += scale[h] * G[h] + stretch[h] * S w[h]
///   dx     = w^T (scale * g) + (w^T stretch w) c + w^T shift
/// With frozen statistics, c is x itself, and stretch and shift are zero.
namespace glassnet::fast {

struct Expansion {
    Map centred;  // c
    Map spread;   // S w[h], for each h
    Map scaled;   // scale[h] * w[h]
    Statistics statistics;
    Mixer mixer;  // from c to y

    Expansion() = default;

    Expansion(const TrainingEngine& engine, ConvBlock<Pointwise<float>>& block, const View& x)
        : statistics(block.norm, x.shape.rows()) {
        const Tensor<float>& w = block.conv.weight.value;
        expect_channels("Pointwise", x.shape, w.channels());
        std::vector<float> bias = statistics.beta;
        if (block.norm.measures_batch(x.shape.rows())) {
            measure(engine, block, x);
        } else {
            centred = engine.keep(x);
            bias = fold(block.norm).shift;
        }
        scaled = scale_rows(engine, w, statistics.scale);
        mixer = Mixer(engine, matrix(scaled.data(), w.rows(), w.channels()), {{}, bias},
                      Activation::relu6);
    }

    static Map scale_rows(const Engine& engine, const Tensor<float>& w,
                          const std::vector<float>& by) {
        Map result = engine.map(w.shape);
        const int in = w.channels();
        engine.split(w.rows(), 16 * in, [&](const Task& task) {
            for (int h = task.range.first; h < task.range.last; ++h) {
                std::transform(&w(h, 0), &w(h, 0) + in, result.pixel(h),
                               [factor = by[h]](float weight) { return weight * factor; });
            }
        });
        return result;
    }

    static double dot(const float* a, const float* b, int count) {
        double sum = 0;
        for (int i = 0; i < count; ++i) sum += double{a[i]} * b[i];
        return sum;
    }

private:
    void measure(const TrainingEngine& engine, ConvBlock<Pointwise<float>>& block, const View& x) {
        const Tensor<float>& w = block.conv.weight.value;
        const int pixels = x.shape.rows(), in = w.channels();
        const ChannelSums moments = moments_of(engine, x);
        std::vector<float> mean(in);
        const std::vector<float> ones(in, 1), zeros(in, 0);
        for (int i = 0; i < in; ++i) mean[i] = static_cast<float>(moments.first(i) / pixels);

        centred = engine.map(x.shape);
        const int shards = shard_count(pixels, in * in);
        const ShardedGradient outer(engine, shards, in * in);
        engine.run(pixels, shards, [&](const Task& task) {
            float* own = outer.start(task);
            task.range.in_pieces(pixels_at_once(in), [&](Range piece) {
                float* c = centred.pixel(piece.first);
                engine.training().blend({piece.size(), in, x.pixel(piece.first), mean.data(),
                                         ones.data(), zeros.data(), c});
                fetch_only();
                fetch(x, piece.next());
                fetch(centred, piece.next());
                const Matrix rows = matrix(c, piece.size(), in);
                multiply(engine.kernels(), rows.transposed(), rows, own, own);
            });
        });

        spread = engine.map(w.shape);
        multiply(engine, matrix(w), matrix(outer.total(), in, in), spread.data());
        for (int h = 0; h < w.rows(); ++h) {
            statistics.measure(block.norm, h, dot(&w(h, 0), mean.data(), in),
                               dot(&w(h, 0), spread.pixel(h), in) / pixels);
        }
    }
};

/// Takes the slope along the wide tensor from the depthwise convolution's backward pass.
class ExpansionBackward final : public Sink {
public:
    /// `dwide` is added to the slope that arrives, and `shortcut` to the one that leaves.
    ExpansionBackward(const TrainingEngine& engine, const Expansion& saved, int shards,
                      const float* dwide, const float* shortcut)
        : engine_(engine),
          saved_(saved),
          in_(saved.mixer.in()),
          wide_(saved.mixer.out()),
          dwide_(dwide),
          shortcut_(shortcut),
          back_(engine, matrix(saved.scaled.data(), wide_, in_).transposed()),
          sums_(engine, shards, wide_),
          needs_outer_(engine.weight_gradients || saved.statistics.from_batch),
          outer_(engine, shards, needs_outer_ ? wide_ * in_ : 0),
          dx_(engine.map(saved.centred.shape)) {
        engine.run(shards, shards, [&](const Task& task) { outer_.start(task); });
    }

    void take(const Task& task, Range pixels, const float* y, float* g) override {
        const int count = pixels.size();
        const Index at = pixels.first;
        if (dwide_) engine_.training().accumulate(count * wide_, dwide_ + at * wide_, g);
        sums_.add_gated(task, count, g, y, y, saved_.statistics.mean.data(), g);
        if (needs_outer_) {
            multiply(engine_.kernels(), matrix(g, count, wide_).transposed(),
                     matrix(saved_.centred.pixel(pixels.first), count, in_), outer_.part(task),
                     outer_.part(task));
        }
        back_.apply(g, count, dx_.pixel(pixels.first), shortcut_ ? shortcut_ + at * in_ : nullptr);
    }

    void announce(Range pixels) const override { fetch(dx_, pixels); }

    /// Adds to the block's gradients, and returns dx.
    Map finish(ConvBlock<Pointwise<float>>& block) const {
        if (!needs_outer_) return dx_;
        const Tensor<float>& w = block.conv.weight.value;
        const Statistics& s = saved_.statistics;
        const float* outer = outer_.total();
        NormSlopes slopes(wide_);
        engine_.split(wide_, 64 * in_, [&](const Task& task) {
            for (int h = task.range.first; h < task.range.last; ++h) {
                const float* row = outer + Index{h} * in_;
                const double sum = sums_.first(h), off_centre = s.from_batch ? 0 : s.mean[h];
                slopes.set(block.norm, s, h, sum,
                           Expansion::dot(&w(h, 0), row, in_) - off_centre * sum);
                float* dw = &block.conv.weight.grad(h, 0);
                const float* spread = s.from_batch ? saved_.spread.pixel(h) : row;
                const float scale = s.scale[h], stretch = slopes.stretch[h];
                for (int i = 0; i < in_; ++i) dw[i] += scale * row[i] + stretch * spread[i];
            }
        });
        if (s.from_batch) add_paths_through_statistics(w, slopes);
        return dx_;
    }

private:
    void add_paths_through_statistics(const Tensor<float>& w, const NormSlopes& slopes) const {
        const Map stretched = Expansion::scale_rows(engine_, w, slopes.stretch);
        const Map square = engine_.map({in_, in_});
        multiply(engine_, matrix(w).transposed(), matrix(stretched.data(), wide_, in_),
                 square.data());
        std::vector<float> shift(in_);
        multiply(engine_, matrix(slopes.shift.data(), 1, wide_), matrix(w), shift.data());
        const Mixer rest(engine_, matrix(square.data(), in_, in_), {{}, shift});
        rest.apply(engine_, saved_.centred, dx_.data(), dx_.data());
    }

    const TrainingEngine& engine_;
    const Expansion& saved_;
    int in_, wide_;
    const float *dwide_, *shortcut_;
    Mixer back_;
    ChannelSums sums_;
    bool needs_outer_;
    ShardedGradient outer_;  // G
    Map dx_;
};

}  // namespace glassnet::fast
