#pragma once

#include <array>
#include <string>
#include <vector>

#include "../detect/predictions.hpp"
#include "detection_head.hpp"
#include "extra_layer.hpp"

namespace glassnet {

/// The detector's network. Handbook 6.2. It looks at the picture on six grids, and on each a box
/// head and a class head speak for every anchor. At 300 x 300:
///
///   level 0: block 13's wide tensor  19 x 19 x 576       level 3: extra 1  3 x 3 x 256
///   level 1: the backbone's output   10 x 10 x 1280      level 4: extra 2  2 x 2 x 256
///   level 2: extra 0                  5 x  5 x 512       level 5: extra 3  1 x 1 x 128
template <class Path = Plain<float>>
struct SSDLite {
    using Number = typename Path::Number;
    using T = Number;
    using Map = typename Path::Map;

    static constexpr int level_count = 6;
    static constexpr int extra_count = 4;
    static constexpr std::array<int, extra_count> extra_channels = {512, 256, 256, 128};

    int classes;  // without the background
    AnchorConfig anchor_config;
    Backbone<Path> backbone;
    std::vector<ExtraLayer<Path>> extras;
    std::vector<DetectionHead<Path>> box_heads, class_heads;

    /// What the backward pass needs from the forward pass.
    struct Saved {
        typename Backbone<Path>::Saved backbone;
        std::array<typename ExtraLayer<Path>::Saved, extra_count> extras;
        std::array<typename DetectionHead<Path>::Saved, level_count> box_heads, class_heads;
    };

    /// All weights start at zero: load them, or see `detector_from_backbone`.
    explicit SSDLite(int class_count, const BackboneConfig& c = {}, const AnchorConfig& a = {})
        : classes(class_count), anchor_config(a), backbone(c) {
        if (classes < 1) throw Error("a detector needs at least one class");
        if (a.levels.size() != level_count) throw Error("SSDLite needs anchors for six levels");
        const std::array<int, level_count> channels = level_channels(c);
        for (int e = 0; e < extra_count; ++e) {
            const int middle = c.scaled(extra_channels[e] / 2);
            extras.emplace_back(channels[e + 1], middle, channels[e + 2], c);
        }
        for (int k = 0; k < level_count; ++k) {
            const int shapes = static_cast<int>(a.levels[k].size());
            if (shapes < 1) throw Error("SSDLite needs at least one anchor shape on each level");
            box_heads.emplace_back(channels[k], shapes * 4, c);
            class_heads.emplace_back(channels[k], shapes * (1 + classes), c);
        }
    }

    /// The same network on another path.
    template <class From>
    SSDLite(const SSDLite<From>& from, const Path& path)
        : classes(from.classes), anchor_config(from.anchor_config), backbone(from.backbone, path) {
        for (const auto& extra : from.extras) extras.emplace_back(extra, path);
        for (const auto& head : from.box_heads) box_heads.emplace_back(head, path);
        for (const auto& head : from.class_heads) class_heads.emplace_back(head, path);
    }

    static std::array<int, level_count> level_channels(const BackboneConfig& c) {
        std::array<int, level_count> channels = {6 * c.scaled(96), c.features()};
        for (int e = 0; e < extra_count; ++e) channels[e + 2] = c.scaled(extra_channels[e]);
        return channels;
    }

    /// In use: a box code and class logits for every anchor.
    Predictions<T> forward(const Tensor<T>& pictures) const {
        std::array<Map, level_count> x;
        x[1] = backbone.forward(pictures, &x.front());
        for (int e = 0; e < extra_count; ++e) x[e + 2] = extras[e].forward(x[e + 1]);
        Predictions<T> y;
        for (int k = 0; k < level_count; ++k) {
            y.levels.push_back({box_heads[k].forward(x[k]), class_heads[k].forward(x[k])});
        }
        return y;
    }

    /// In training: with batch statistics, and keeping what `backward` needs.
    Predictions<T> forward(const Tensor<T>& pictures, Saved& saved) {
        std::array<Map, level_count> x;
        x[1] = backbone.forward(pictures, saved.backbone, &x.front());
        for (int e = 0; e < extra_count; ++e) {
            x[e + 2] = extras[e].forward(x[e + 1], saved.extras[e]);
        }
        Predictions<T> y;
        for (int k = 0; k < level_count; ++k) {
            y.levels.push_back({box_heads[k].forward(x[k], saved.box_heads[k]),
                                class_heads[k].forward(x[k], saved.class_heads[k])});
        }
        return y;
    }

    /// A level's features feed two heads and the next level, so their slope is the sum of three.
    /// Adds to every parameter's gradient, and returns the pictures' gradient.
    Tensor<T> backward(const Saved& saved, const Predictions<T>& dy) {
        std::array<Map, level_count> dx;
        for (int k = 0; k < level_count; ++k) {
            dx[k] = box_heads[k].backward(saved.box_heads[k], dy.levels.at(k).codes);
            dx[k] += class_heads[k].backward(saved.class_heads[k], dy.levels.at(k).logits);
        }
        for (int e = extra_count - 1; e >= 0; --e) {
            dx[e + 1] += extras[e].backward(saved.extras[e], dx[e + 2]);
        }
        return backbone.backward(saved.backbone, dx[1], &dx.front());
    }

    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        const auto add = [&](const std::string& name, auto& parts) {
            int number = 0;
            for (auto& part : parts) append(all, name + std::to_string(number++), part.tensors());
        };
        append(all, "backbone", backbone.tensors());
        add("extras.", extras);
        add("box_heads.", box_heads);
        add("class_heads.", class_heads);
        return all;
    }

    /// Every batch norm, for setting `frozen` or `momentum`.
    std::vector<BatchNorm<T>*> norms() {
        std::vector<BatchNorm<T>*> all = backbone.norms();
        for (auto& extra : extras) {
            for (BatchNorm<T>* norm : extra.norms()) all.push_back(norm);
        }
        for (auto& head : box_heads) all.push_back(&head.depthwise.norm);
        for (auto& head : class_heads) all.push_back(&head.depthwise.norm);
        return all;
    }
};

}  // namespace glassnet
