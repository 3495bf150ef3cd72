#pragma once

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "../layers/initialise.hpp"
#include "ssdlite.hpp"

namespace glassnet {

/// A class head's last layer, before training. Nearly all anchors are background, so it starts out
/// saying so: 1% for each class and 99% for the background. Starting at 50%, the first steps would
/// be spent on unlearning thousands of false alarms.
///   bias = log(p / (1 - p))
template <std::floating_point T>
Dense<T> untrained_class_layer(int in, int shapes, int classes, Random random) {
    Dense<T> dense(in, shapes * (1 + classes));
    fill_normal(dense.weight.value, random, 0.01);
    for (int o = 0; o < dense.bias.value.size(); ++o) {
        const double p = o % (1 + classes) == 0 ? 0.99 : 0.01;
        dense.bias.value(o) = static_cast<T>(std::log(p / (1 - p)));
    }
    return dense;
}

/// The same detector for other classes. Only the last layer of each class head changes.
/// New class i + 1 takes over what was learned for class `old_ids[i]`, or starts afresh if that
/// is 0: {0, 0} makes two new classes, and {1, 0} keeps the first class and adds one.
template <std::floating_point T>
SSDLite<Plain<T>> with_classes(SSDLite<Plain<T>> network, const std::vector<int>& old_ids,
                               const Random& random = Random()) {
    const int classes = static_cast<int>(old_ids.size());
    if (classes < 1) throw Error("a detector needs at least one class");
    for (const int id : old_ids) {
        if (id < 0 || id > network.classes) throw Error("there is no class " + std::to_string(id));
    }
    for (int k = 0; k < network.level_count; ++k) {
        const Dense<T>& old = network.class_heads[k].dense;
        const int in = old.weight.value.channels();
        const int shapes = static_cast<int>(network.anchor_config.levels[k].size());
        Dense<T> fresh = untrained_class_layer<T>(in, shapes, classes, random.stream(k));
        const auto keep = [&](int old_id, int id) {
            for (int s = 0; s < shapes; ++s) {
                const int from = s * (1 + network.classes) + old_id, to = s * (1 + classes) + id;
                fresh.bias.value(to) = old.bias.value(from);
                for (int i = 0; i < in; ++i) fresh.weight.value(to, i) = old.weight.value(from, i);
            }
        };
        keep(0, 0);  // the background
        for (int id = 1; id <= classes; ++id) {
            if (old_ids[id - 1] > 0) keep(old_ids[id - 1], id);
        }
        network.class_heads[k].dense = std::move(fresh);
    }
    network.classes = classes;
    return network;
}

/// An untrained detector on a classifier's trained backbone. The new convolutions start as in the
/// published recipe, and the box heads near zero, so that each box starts on its anchor.
template <std::floating_point T>
SSDLite<Plain<T>> detector_from_backbone(const Backbone<Plain<T>>& backbone, int classes,
                                         const AnchorConfig& anchors = {},
                                         const Random& random = Random()) {
    SSDLite<Plain<T>> network(classes, backbone.config, anchors);
    network.backbone = backbone;
    Random draws = random;
    for (const NamedTensor<T>& tensor : network.tensors()) {
        if (tensor.name.ends_with("conv.weight") && !tensor.name.starts_with("backbone.")) {
            fill_truncated_normal(*tensor.value, draws, 0.03);
        }
    }
    for (int k = 0; k < network.level_count; ++k) {
        fill_normal(network.box_heads[k].dense.weight.value, draws, 0.01);
        Dense<T>& dense = network.class_heads[k].dense;
        const int shapes = static_cast<int>(anchors.levels[k].size());
        dense = untrained_class_layer<T>(dense.weight.value.channels(), shapes, classes,
                                         draws.stream(k));
    }
    return network;
}

}  // namespace glassnet
