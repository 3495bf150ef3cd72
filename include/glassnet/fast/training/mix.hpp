#pragma once

#include <algorithm>

#include "../steps/mixer.hpp"
#include "norm.hpp"

/// The pointwise convolution in training, from a source to whoever takes its result.
namespace glassnet::fast {

/// Takes the slope along a step's input while it is in the cache, with the input itself.
struct Sink {
    Sink() = default;
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;
    virtual ~Sink() = default;

    /// May overwrite dx.
    virtual void take(const Task& task, Range pixels, const float* x, float* dx) = 0;

    /// Says that these pixels will be taken soon.
    virtual void announce(Range /*pixels*/) const {}
};

struct CopyTo final : Sink {
    float* out;
    int channels;

    CopyTo(float* map, int map_channels) : out(map), channels(map_channels) {}

    void take(const Task& /*task*/, Range pixels, const float* /*x*/, float* dx) override {
        std::copy_n(dx, pixels.size() * channels, out + Index{pixels.first} * channels);
    }
};

/// z = w x, measured for the batch norm that follows.
inline Measured mix_forward(const TrainingEngine& engine, const Source& x, const Tensor<float>& w,
                            BatchNorm<float>& norm) {
    const Mixer mixer(engine, matrix(w));
    const int pixels = x.shape.rows(), at_once = pixels_at_once(mixer.in() + mixer.out());
    const Map z = engine.map(x.shape.with_channels(mixer.out()));
    ChannelSums moments(engine, shard_count(pixels, 0), mixer.out());
    engine.run(pixels, moments.shards(), [&](const Task& task) {
        const Buffer room = task.scratch(at_once, mixer.in());
        task.range.in_pieces(at_once, [&](Range piece) {
            fetch_only();
            x.announce(piece.next());
            fetch(z, piece.next());
            mixer.apply(x.read(piece, room.data()), piece.size(), z.pixel(piece.first));
            moments.add_moments(task, z.pixel(piece.first), piece.size());
        });
    });
    return {z, norm, moments};
}

/// dw += dz^T x, and dx = dz w goes to the sink if there is one. Shards are cut between whole
/// groups of `group` pixels.
inline void mix_backward(const TrainingEngine& engine, const Source& x, const Source& dz,
                         Parameter<float>& weight, int shards, Sink* sink, int group = 1) {
    const int in = x.shape.channels(), out = dz.shape.channels(),
              at_once = pixels_at_once(in + out);
    const Mixer back = sink ? Mixer(engine, matrix(weight.value).transposed()) : Mixer();
    const ShardedGradient dw(engine, shards, engine.weight_gradients ? in * out : 0);
    engine.run(x.shape.rows() / group, shards, [&](const Task& task) {
        const Buffer x_room = task.scratch(at_once, in), dz_room = task.scratch(at_once, out);
        const Buffer dx = task.scratch(at_once, in);
        float* own = dw.start(task);
        Range{task.range.first * group, task.range.last * group}.in_pieces(
            at_once, [&](Range piece) {
                fetch_only();
                if (sink) sink->announce(piece);
                x.announce(piece.next());
                dz.announce(piece.next());
                const float* inputs = x.read(piece, x_room.data());
                const float* slopes = dz.read(piece, dz_room.data());
                if (engine.weight_gradients) {
                    multiply(engine.kernels(), matrix(slopes, piece.size(), out).transposed(),
                             matrix(inputs, piece.size(), in), own, own);
                }
                if (!sink) return;
                back.apply(slopes, piece.size(), dx.data());
                sink->take(task, piece, inputs, dx.data());
            });
    });
    if (engine.weight_gradients) engine.accumulate(in * out, dw.total(), weight.grad.data());
}

}  // namespace glassnet::fast
