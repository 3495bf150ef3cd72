#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "plain_path.hpp"

namespace glassnet {

/// A row of table 2 in Sandler et al., "MobileNetV2: Inverted Residuals and Linear Bottlenecks".
struct Stage {
    int expansion, channels, blocks, first_stride;
};

inline constexpr std::array<Stage, 7> mobilenet_v2_stages = {{
    {1, 16, 1, 1},
    {6, 24, 2, 2},
    {6, 32, 3, 2},
    {6, 64, 4, 2},
    {6, 96, 3, 1},
    {6, 160, 3, 2},
    {6, 320, 1, 1},
}};

struct BackboneConfig {
    double width = 1.0;  ///< Multiplies every layer's channels; above 0 and at most 8.
    Padding padding = Padding::symmetric;
    double epsilon = 1e-5;  ///< Batch norm's.

    /// Channels times width, to the nearest multiple of 8 that loses at most a tenth.
    int scaled(int channels) const {
        if (!(0 < width && width <= 8)) throw Error("the width must be above 0 and at most 8");
        const double exact = channels * width;
        const int rounded = (std::max)(8, static_cast<int>(exact + 4) / 8 * 8);
        return rounded < 0.9 * exact ? rounded + 8 : rounded;
    }

    /// The length of the fingerprint. Narrow networks keep all 1,280.
    int features() const { return (std::max)(1280, scaled(1280)); }

    bool operator==(const BackboneConfig&) const = default;
};

/// MobileNetV2 without its classifier: pictures of any size in, features at 1/32 of that size out.
template <class Path = Plain<float>>
struct Backbone {
    using Number = typename Path::Number;
    using T = Number;
    using Map = typename Path::Map;

    static constexpr int block_count = 17;
    static constexpr int part_count = 1 + block_count + 1;  // the stem, the blocks and `last`
    static constexpr int tapped_block = 13;                 // the last to see 1/16 of the size

    BackboneConfig config;
    typename Path::Stem stem;
    std::vector<typename Path::Block> blocks;
    typename Path::PointwiseBlock last;

    /// This many parts, from the stem on, do not learn: training runs them as if in use, and the
    /// backward pass stops before them.
    int frozen_parts = 0;

    struct Saved {
        typename Path::Stem::Saved stem;
        std::array<typename Path::Block::Saved, block_count> blocks;
        typename Path::PointwiseBlock::Saved last;
    };

    /// All weights start at zero: load or initialise them.
    explicit Backbone(const BackboneConfig& c)
        : config(c),
          stem(Conv2d<T>(3, c.scaled(32), {3, 3, 2, c.padding}, Bias::without), c.epsilon),
          last(Pointwise<T>(c.scaled(320), c.features()), c.epsilon) {
        int in = c.scaled(32);
        for (const Stage& stage : mobilenet_v2_stages) {
            for (int i = 0; i < stage.blocks; ++i) {
                const int out = c.scaled(stage.channels), stride = i == 0 ? stage.first_stride : 1;
                blocks.emplace_back(
                    BlockConfig{in, out, stage.expansion, stride, c.padding, c.epsilon});
                in = out;
            }
        }
    }

    /// The same network on another path.
    template <class From>
    Backbone(const Backbone<From>& from, const Path& path)
        : config(from.config),
          stem(path.adopt(from.stem)),
          last(path.adopt(from.last)),
          frozen_parts(from.frozen_parts) {
        for (const auto& block : from.blocks) blocks.push_back(path.adopt(block));
    }

    /// `tap`, if given, receives the wide tensor of `tapped_block`.
    Map forward(const Tensor<T>& pictures, Map* tap = nullptr) const {
        Map x = stem.forward(pictures);
        for (int b = 0; b < block_count; ++b) {
            x = blocks[b].forward(x, b == tapped_block ? tap : nullptr);
        }
        return last.forward(x);
    }

    Map forward(const Tensor<T>& pictures, Saved& saved, Map* tap = nullptr) {
        Map x = learns(0) ? stem.forward(pictures, saved.stem) : stem.forward(pictures);
        for (int b = 0; b < block_count; ++b) {
            Map* wide = b == tapped_block ? tap : nullptr;
            x = learns(1 + b) ? blocks[b].forward(x, saved.blocks[b], wide)
                              : blocks[b].forward(x, wide);
        }
        return learns(part_count - 1) ? last.forward(x, saved.last) : last.forward(x);
    }

    /// Returns the slope of the loss along each pixel, or an empty tensor if parts are frozen.
    Tensor<T> backward(const Saved& saved, const Map& dy, const Map* dtap = nullptr) {
        if (!learns(part_count - 1)) return {};
        Map dx = last.backward(saved.last, dy);
        for (int b = block_count - 1; b >= 0 && learns(1 + b); --b) {
            dx = blocks[b].backward(saved.blocks[b], dx, b == tapped_block ? dtap : nullptr);
        }
        return learns(0) ? stem.backward(saved.stem, dx) : Tensor<T>();
    }

    /// Frozen parts are listed without gradients, so optimisers leave them alone.
    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        const auto add = [&](int part, const std::string& name, NamedTensors<T> own) {
            for (NamedTensor<T>& tensor : own) tensor.grad = learns(part) ? tensor.grad : nullptr;
            append(all, name, own);
        };
        add(0, "stem", stem.tensors());
        for (int b = 0; b < block_count; ++b) {
            add(1 + b, "blocks." + std::to_string(b), blocks[b].tensors());
        }
        add(part_count - 1, "last", last.tensors());
        return all;
    }

    /// Every batch norm, for setting `frozen` or `momentum`.
    std::vector<BatchNorm<T>*> norms() {
        std::vector<BatchNorm<T>*> all = {&stem.norm};
        for (auto& block : blocks) {
            for (BatchNorm<T>* norm : block.norms()) all.push_back(norm);
        }
        all.push_back(&last.norm);
        return all;
    }

private:
    bool learns(int part) const { return part >= frozen_parts; }
};

}  // namespace glassnet
