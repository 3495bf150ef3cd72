#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "../runtime/engine.hpp"

/// Float sums depend on their order. So a batch is cut into shards by its size alone, each shard
/// sums for itself, and the shards are added first to last: no thread count changes any bit.
namespace glassnet::fast {

/// An engine with the kernels that only training needs.
class TrainingEngine : public Engine {
public:
    /// If false, backward passes find only the slope along the input, in half the time, and leave
    /// the parameters' gradients meaningless. Set it before making the network.
    bool weight_gradients = true;

    TrainingEngine(const RunOptions& options, const Kernels& table, const TrainingKernels& more)
        : Engine(options, table), training_(&more) {
        if (options.precision != Precision::fp32)
            throw Error("training and gradients need fp32; int16 is for a network in use");
    }

    const TrainingKernels& training() const { return *training_; }

    /// to += from, on all threads.
    void accumulate(int count, const float* from, float* to) const {
        split(count, 4, [&](const Task& task) {
            training_->accumulate(task.range.size(), from + task.range.first,
                                  to + task.range.first);
        });
    }

private:
    const TrainingKernels* training_;
};

/// A power of two, so that the usual thread counts divide it. Every shard has its own copy of the
/// gradient, so it must have enough pixels to be worth one.
inline int shard_count(int pixels, std::int64_t weights) {
    const int least_pixels = weights > 20'000 ? 160 : 64;
    return static_cast<int>(std::bit_floor(std::clamp<unsigned>(pixels / least_pixels, 1, 16)));
}

/// A weight gradient for each shard.
class ShardedGradient {
public:
    ShardedGradient(const TrainingEngine& engine, int shards, int size)
        : engine_(engine), size_(size), parts_(engine.map({shards, (size + 15) / 16 * 16})) {}

    /// Sets the task's own part to zero, and returns it.
    float* start(const Task& task) const {
        std::fill_n(part(task), size_, 0.F);
        return part(task);
    }

    float* part(const Task& task) const { return parts_.pixel(task.number); }

    /// The sum of the parts, made in the first of them. Call it once.
    const float* total() const {
        engine_.split(size_, 4 * parts_.shape[0], [&](const Task& task) {
            task.range.in_pieces(2048, [&](Range piece) {
                for (int shard = 1; shard < parts_.shape[0]; ++shard) {
                    engine_.training().accumulate(piece.size(), parts_.pixel(shard) + piece.first,
                                                  parts_.data() + piece.first);
                }
            });
        });
        return parts_.data();
    }

private:
    const TrainingEngine& engine_;
    int size_;
    Map parts_;
};

/// Two sums for each channel and shard. Kernels sum short pieces in float; the rest is double.
class ChannelSums {
public:
    ChannelSums(const TrainingEngine& engine, int shards, int channels)
        : kernels_(engine.training()),
          shards_(shards),
          channels_(channels),
          row_((channels + 15) / 16 * 16 + 16),  // no two shards write to one cache line
          piece_(engine.map({2 * shards, row_})),
          sums_(2 * Index{shards} * row_) {}

    int shards() const { return shards_; }
    double first(int k) const { return total(k); }
    double second(int k) const { return total(row_ + k); }

    /// Adds z to the first sum and z * z to the second. The kernel measures from the piece's first
    /// pixel, so a large mean cannot drown a small variance.
    void add_moments(const Task& task, const float* z, int pixels) {
        float *own = piece_.pixel(2 * task.number), *own_squares = own + row_;
        double *sum = &sums_[2 * Index{task.number} * row_], *squares = sum + row_;
        kernels_.moments({pixels, channels_, z, z, own, own_squares});
        for (int k = 0; k < channels_; ++k) {
            const double centre = z[k], moved = own[k] + pixels * centre;
            sum[k] += moved;
            squares[k] += own_squares[k] + centre * (own[k] + moved);
        }
    }

    /// Runs the `Gate` kernel, and adds its two sums.
    void add_gated(const Task& task, int pixels, const float* dy, const float* y, const float* z,
                   const float* mean, float* g) {
        float* own = piece_.pixel(2 * task.number);
        double* sum = &sums_[2 * Index{task.number} * row_];
        kernels_.gate({pixels, channels_, dy, y, z, mean, g, own, own + row_});
        for (int k = 0; k < channels_; ++k) {
            sum[k] += own[k];
            sum[row_ + k] += own[row_ + k];
        }
    }

private:
    double total(int place) const {
        double sum = 0;
        for (Index shard = 0; shard < shards_; ++shard) sum += sums_[2 * shard * row_ + place];
        return sum;
    }

    const TrainingKernels& kernels_;
    int shards_, channels_, row_;
    Map piece_;
    std::vector<double> sums_;
};

}  // namespace glassnet::fast
