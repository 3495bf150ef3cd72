#pragma once

#include <algorithm>
#include <array>

#include "../steps/filter.hpp"
#include "mix.hpp"

/// The depthwise convolution in training, from a source to whoever takes its result.
namespace glassnet::fast {

/// z = x filtered, measured for the batch norm that follows.
inline Measured filter_forward(const TrainingEngine& engine, const Source& x,
                               const Depthwise<float>& conv, BatchNorm<float>& norm) {
    const Filter filter(engine, conv);
    const Map z = engine.map(filter.output_shape(x.shape));
    const int width = z.shape[2];
    ChannelSums moments(engine, shard_count(z.shape.rows(), 0), filter.channels());
    engine.run(z.shape[0] * z.shape[1], moments.shards(), [&](const Task& task) {
        RingFilter ring(engine.kernels(), filter, x, task);
        for_each_band(z.shape, task.range, [&](Range band) {
            fetch_only();
            fetch(z, {band.first * width, band.last * width});
            const int per_row = conv.window.stride * x.shape[2];
            x.announce({band.last * per_row, band.next().last * per_row});
            ring.apply(band, z.pixel(band.first * width));
            moments.add_moments(task, z.pixel(band.first * width), band.size() * width);
        });
    });
    return {z, norm, moments};
}

/// The last three rows read from dz, with a pixel of zeros at both ends, and a row of zeros. With
/// these the backward pass has no edges.
class PaddedRows {
public:
    PaddedRows(const Source& dz, const Task& task)
        : dz_(dz),
          row_size_((Index{dz.shape[2]} + 2) * dz.shape[3]),
          rows_(task.scratch(4 * (dz.shape[2] + 2), dz.shape[3])) {
        std::fill_n(rows_.data(), 4 * row_size_, 0.F);
    }

    const float* row(int picture, int r) {
        if (r < 0 || r >= dz_.shape[1]) return slot(3);
        const int number = picture * dz_.shape[1] + r, width = dz_.shape[2];
        float* room = slot(number % 3);
        if (held_[number % 3] != number) {
            const float* values = dz_.read({number * width, (number + 1) * width}, room);
            if (values != room) std::copy_n(values, width * dz_.shape[3], room);
            held_[number % 3] = number;
        }
        return room;
    }

private:
    float* slot(int i) const { return rows_.data() + i * row_size_ + dz_.shape[3]; }

    const Source& dz_;
    Index row_size_;
    Buffer rows_;
    std::array<int, 3> held_ = {-1, -1, -1};
};

/// Goes by input pixels, and gathers from the outputs that each one fed. So dx is written once, and
/// x is needed only where dx is. At stride 2, even and odd columns meet different taps.
inline void filter_row_backward(const TrainingKernels& kernels, const Filter& filter,
                                const Shape& input, int row, PaddedRows& dz, const float* x,
                                float* dx, float* dw) {
    const Slide down = filter.window.down(input), across = filter.window.across(input);
    const int stride = down.stride, channels = filter.channels();
    for (int column = 0; column < stride && column < across.in; ++column) {
        FilterSlopes job{(across.in - column + stride - 1) / stride, channels,
                         x + Index{column} * channels, dx + Index{column} * channels,
                         Index{stride} * channels};
        for (int tap = 0; tap < 9; ++tap) {
            const int r = row % down.in + down.before - tap / 3,
                      c = column + across.before - tap % 3;
            if (r % stride != 0 || c % stride != 0) continue;
            job.dy[job.taps] = dz.row(row / down.in, r / stride) + Index{c / stride} * channels;
            job.w[job.taps] = filter.weights.pixel(tap);
            job.dw[job.taps++] = dw + Index{tap} * channels;
        }
        kernels.filter_slopes(job);
    }
}

/// The pixels of dz that a band of input rows needs, and the band above it did not.
inline Range rows_needed(const Window& window, const Shape& input, Range band) {
    const Slide down = window.down(input);
    const auto first_after = [&](int row) {
        const int r = (row % down.in + down.before + down.stride - 1) / down.stride;
        return (row / down.in * down.out + (row % down.in == 0 ? 0 : r)) * window.across(input).out;
    };
    return {first_after(band.first), first_after(band.last)};
}

inline void filter_backward(const TrainingEngine& engine, const Source& x, const Source& dz,
                            Depthwise<float>& conv, int shards, Sink& sink) {
    const Filter filter(engine, conv);
    expect_shape("Depthwise::backward", dz.shape, filter.output_shape(x.shape));
    const int width = x.shape[2], channels = x.shape[3], at_once = band_height(x.shape) * width;
    const ShardedGradient dw(engine, shards, 9 * channels);
    engine.run(x.shape[0] * x.shape[1], shards, [&](const Task& task) {
        const Buffer x_room = task.scratch(at_once, channels), dx = task.scratch(at_once, channels);
        PaddedRows dz_rows(dz, task);
        float* own = dw.start(task);
        for_each_band(x.shape, task.range, [&](Range band) {
            const Range pixels{band.first * width, band.last * width};
            const float* inputs = x.read(pixels, x_room.data());
            for (int row = band.first; row < band.last; ++row) {
                const Index at = Index{row - band.first} * width * channels;
                filter_row_backward(engine.training(), filter, x.shape, row, dz_rows, inputs + at,
                                    dx.data() + at, own);
            }
            fetch_only();
            dz.announce(rows_needed(conv.window, x.shape, band.next()));
            x.announce(pixels.next());
            sink.announce(pixels.next());
            sink.take(task, pixels, inputs, dx.data());
        });
    });
    const float* total = dw.total();
    for (int k = 0; k < channels; ++k) {
        for (int tap = 0; tap < 9; ++tap)
            conv.weight.grad[9 * k + tap] += total[tap * channels + k];
    }
}

}  // namespace glassnet::fast
