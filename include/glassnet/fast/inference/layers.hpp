#pragma once

#include <algorithm>
#include <type_traits>

#include "../../models/plain_path.hpp"
#include "../steps/filter.hpp"
#include "../steps/mixer.hpp"
#include "../steps/patches.hpp"

/// The parts of a network in use, other than the inverted residual. Each is packed from a plain
/// one, with batch norm folded in and ReLU6 applied before the result leaves the registers.
namespace glassnet::fast {

/// The stem's patches stay floats.
template <class Conv>
Mixer pack(const Engine& engine, const ConvBlock<Conv>& plain) {
    return {engine, matrix(plain.conv.weight.value), fold(plain.norm), plain.activation,
            std::is_same_v<Conv, Pointwise<float>> ? engine.precision() : Precision::fp32};
}

inline Filter pack(const Engine& engine, const ConvBlock<Depthwise<float>>& plain,
                   bool integers = false) {
    return {engine, plain.conv, fold(plain.norm), plain.activation, integers};
}

inline void expect_no_bias(const Conv2d<float>& conv) {
    if (conv.has_bias()) throw Error("on the fast path, a ConvBlock's Conv2d takes Bias::without");
}

/// Any convolution, on all threads.
inline void convolve(const Engine& engine, const Mixer& mixer, const Source& patches, float* y) {
    const int at_once = pixels_at_once(mixer.in() + mixer.out());
    engine.split(patches.shape.rows(), mixer.cost(), [&](const Task& task) {
        const Buffer room = task.scratch(at_once, mixer.in());
        task.range.in_pieces(at_once, [&](Range pixels) {
            mixer.apply(patches.read(pixels, room.data()), pixels.size(),
                        y + Index{pixels.first} * mixer.out());
        });
    });
}

struct PackedStem {
    Engine engine;
    Window window;
    Mixer mixer;

    PackedStem(const Engine& shared, const ConvBlock<Conv2d<float>>& plain)
        : engine(shared), window(plain.conv.window), mixer(pack(shared, plain)) {
        expect_no_bias(plain.conv);
    }

    Map forward(const View& x) const {
        expect_pictures("Conv2d", x.shape);
        expect_channels("Conv2d", x.shape, mixer.in() / (window.height * window.width));
        Map y = engine.map(window.output(x.shape, mixer.out()));
        convolve(engine, mixer, Patches(engine.kernels(), x, window), y.data());
        return y;
    }
};

struct PackedPointwise {
    Engine engine;
    Mixer mixer;

    PackedPointwise(const Engine& shared, const ConvBlock<Pointwise<float>>& plain)
        : engine(shared), mixer(pack(shared, plain)) {}

    Map forward(const View& x) const {
        expect_channels("Pointwise", x.shape, mixer.in());
        Map y = engine.map(x.shape.with_channels(mixer.out()));
        mixer.apply(engine, x, y.data());
        return y;
    }
};

struct PackedDepthwise {
    Engine engine;
    Filter filter;

    PackedDepthwise(const Engine& shared, const ConvBlock<Depthwise<float>>& plain)
        : engine(shared), filter(pack(shared, plain)) {}

    Map forward(const View& x) const {
        Map y = engine.map(filter.output_shape(x.shape));
        filter_map(engine, filter, x, y.data());
        return y;
    }
};

struct PackedDense {
    Engine engine;
    Mixer mixer;

    PackedDense(const Engine& shared, const Dense<float>& plain)
        : engine(shared),
          mixer(shared, matrix(plain.weight.value), {{}, plain.bias.value.values},
                Activation::linear, shared.precision()) {}

    Tensor<float> forward(const View& x) const {
        if (mixer.out() > 0) expect_channels("Dense", x.shape, mixer.in());
        Tensor<float> y(x.shape.with_channels(mixer.out()));
        if (y.size() > 0) mixer.apply(engine, x, y.data());
        return y;
    }
};

struct AveragePool {
    Engine engine;

    explicit AveragePool(const Engine& shared) : engine(shared) {}

    Tensor<float> forward(const View& x) const {
        Tensor<float> y(GlobalAveragePool<float>::output_shape(x.shape));
        const int area = x.shape[1] * x.shape[2], channels = x.shape[3];
        engine.split(x.shape[0], 4 * std::int64_t{area} * channels, [&](const Task& task) {
            const Buffer shares = task.scratch(1, area);
            std::fill_n(shares.data(), area, 1 / static_cast<float>(area));
            for (int n = task.range.first; n < task.range.last; ++n) {
                multiply(engine.kernels(), matrix(shares.data(), 1, area),
                         matrix(x.pixel(n * area), area, channels), &y(n, 0));
            }
        });
        return y;
    }
};

}  // namespace glassnet::fast
