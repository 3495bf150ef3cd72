#pragma once

#include <algorithm>

#include "../../models/plain_path.hpp"
#include "../steps/patches.hpp"
#include "filter.hpp"
#include "mix.hpp"

/// Both passes of each kind of convolution on a stored input, under two names, so that one block
/// and one layer serve all three. A backward pass leaves dx out if it is given none to write.
namespace glassnet::fast {

inline Measured convolve(const TrainingEngine& engine, const Pointwise<float>& conv, const View& x,
                         BatchNorm<float>& norm) {
    return mix_forward(engine, Stored(x), conv.weight.value, norm);
}

inline Measured convolve(const TrainingEngine& engine, const Conv2d<float>& conv, const View& x,
                         BatchNorm<float>& norm) {
    return mix_forward(engine, Patches(engine.kernels(), x, conv.window), conv.weight.value, norm);
}

inline Measured convolve(const TrainingEngine& engine, const Depthwise<float>& conv, const View& x,
                         BatchNorm<float>& norm) {
    return filter_forward(engine, Stored(x), conv, norm);
}

inline void convolve_backward(const TrainingEngine& engine, Parameter<float>& weight, const View& x,
                              const Source& dy, float* dx) {
    CopyTo sink(dx, x.shape.channels());
    mix_backward(engine, Stored(x), dy, weight, shard_count(x.shape.rows(), weight.value.size()),
                 dx ? &sink : nullptr);
}

inline void convolve_backward(const TrainingEngine& engine, Pointwise<float>& conv, const View& x,
                              const Source& dy, float* dx) {
    convolve_backward(engine, conv.weight, x, dy, dx);
}

/// Here dx must start as zeros. Windows overlap, so no two shards may share a picture.
inline void convolve_backward(const TrainingEngine& engine, Conv2d<float>& conv, const View& x,
                              const Source& dy, float* dx) {
    struct Scatter final : Sink {
        const TrainingKernels& kernels;
        const Patches& patches;
        float* out;

        Scatter(const TrainingKernels& table, const Patches& source, float* map)
            : kernels(table), patches(source), out(map) {}

        void take(const Task& /*task*/, Range pixels, const float* /*x*/, float* slopes) override {
            patches.scatter(kernels, pixels, slopes, out);
        }
    };
    const Patches patches(engine.kernels(), x, conv.window);
    Scatter sink(engine.training(), patches, dx);
    const int shards =
        (std::min)(shard_count(dy.shape.rows(), conv.weight.value.size()), x.shape[0]);
    mix_backward(engine, patches, dy, conv.weight, shards, dx ? &sink : nullptr,
                 dy.shape[1] * dy.shape[2]);
}

inline void convolve_backward(const TrainingEngine& engine, Depthwise<float>& conv, const View& x,
                              const Source& dy, float* dx) {
    const Map unwanted = dx ? Map() : engine.map(x.shape);
    CopyTo sink(dx ? dx : unwanted.data(), x.shape[3]);
    filter_backward(engine, Stored(x), dy, conv, shard_count(x.shape.rows(), 0), sink);
}

}  // namespace glassnet::fast
