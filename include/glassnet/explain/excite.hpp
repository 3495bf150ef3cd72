#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "../core/random.hpp"
#include "../learn/monitor.hpp"
#include "../learn/unit_length.hpp"
#include "../vision/draw.hpp"
#include "../vision/preprocess.hpp"
#include "parts.hpp"

/// What a channel looks for: start from grey noise, and climb the slope of the channel's mean.
///
/// The bare slope leads to static, which excites the channel but shows nothing. So the picture is
/// shifted at each step, and the slope is made more like a photo: smooth, and alike in its colours.
namespace glassnet {

struct ExciteOptions {
    int size = 96;
    int steps = 60;
    std::uint64_t seed = 0;
};

namespace exciting {

inline constexpr int margin = 8;  // of the canvas, within which the picture is shifted

/// Each pixel takes a quarter from the neighbours before and after it, across and then down.
inline Tensor<float> blurred(Tensor<float> x) {
    for (const int stride : {3, 3 * x.shape[1]}) {
        const Tensor<float> old = x;
        for (int i = stride; i < x.size() - stride; ++i)
            x[i] = (old[i - stride] + 2 * old[i] + old[i + stride]) / 4;
    }
    return x;
}

/// canvas = canvas + a step of `rate` levels, on average, along the softened slope.
inline void climb(Tensor<float>& canvas, Tensor<float> slope, double rate) {
    for (int pass = 0; pass < 3; ++pass) slope = blurred(std::move(slope));
    for (int p = 0; p < slope.rows(); ++p) {
        const float brightness = slope(p, 0) + slope(p, 1) + slope(p, 2);
        for (int c = 0; c < 3; ++c) slope(p, c) += 0.75F * brightness;
    }
    slope.shape = {1, slope.size()};
    slope = unit_length(std::move(slope));
    const auto length = static_cast<float>(rate * std::sqrt(slope.size()));
    for (int i = 0; i < canvas.size(); ++i)
        canvas[i] = std::clamp(canvas[i] + length * slope[i], 0.0F, 255.0F);
}

}  // namespace exciting

/// One picture for each of these channels of a part. They climb side by side, as one batch.
template <class Probe>
std::vector<Image> excite(Probe& probe, int part, const std::vector<int>& channels,
                          const ExciteOptions& options = {}, const Monitor& monitor = {}) {
    using namespace exciting;
    const int count = static_cast<int>(channels.size()), size = options.size, whole = size + margin;
    const Preprocessing& steps = probe.classifier().preprocessing();
    Random random(options.seed);
    Tensor<float> noise({whole, whole, 3});
    for (float& level : noise.values) level = static_cast<float>(random.uniform(120, 136));
    std::vector<Tensor<float>> canvases(count, noise);
    const auto each_value = [size](const auto& visit) {
        for (int y = 0; y < size; ++y)
            for (int x = 0; x < size; ++x)
                for (int c = 0; c < 3; ++c) visit(y, x, c);
    };

    for (int step = 0; step < options.steps && count > 0; ++step) {
        monitor.advance({"exciting " + part_name(part), step, options.steps});
        const int left = random.below(margin + 1), top = random.below(margin + 1);
        Tensor<float> input({count, size, size, 3});
        for (int n = 0; n < count; ++n) {
            each_value([&](int y, int x, int c) {
                input(n, y, x, c) =
                    preprocess_steps::normalised(canvases[n](top + y, left + x, c), c, steps);
            });
        }
        Tensor<float> dfeatures(probe.features(input, part, Activation::linear).shape);
        const int area = dfeatures.rows() / count;
        for (int n = 0; n < count; ++n) {
            expect_index(part_name(part) + " channel", channels[n], dfeatures.channels());
            for (int p = 0; p < area; ++p) dfeatures(n * area + p, channels[n]) = 1;
        }
        const Tensor<float> dinput = probe.features_backward(dfeatures);
        for (int n = 0; n < count; ++n) {
            Tensor<float> slope(noise.shape);
            each_value(
                [&](int y, int x, int c) { slope(top + y, left + x, c) = dinput(n, y, x, c); });
            climb(canvases[n], std::move(slope), 11 * (1 - 0.8 * step / options.steps));
        }
    }

    std::vector<Image> pictures(count, Image(size, size));
    for (int n = 0; n < count; ++n) {
        each_value([&](int y, int x, int c) {
            pictures[n](y, x, c) = nearest_byte(canvases[n](margin / 2 + y, margin / 2 + x, c));
        });
    }
    return pictures;
}

}  // namespace glassnet
