#pragma once

#include <array>
#include <string>

#include "ssdlite.hpp"
#include "summary.hpp"

namespace glassnet {

/// Each layer's output, parameters and multiply-adds, for one picture of this size.
template <class T>
Summary summarise(const SSDLite<Plain<T>>& network, int height = 300, int width = 300) {
    Summary summary;
    std::array<Shape, SSDLite<>::level_count> x;
    x[1] = summary.add("backbone", network.backbone, Shape{1, height, width, 3}, &x.front());
    for (int e = 0; e < network.extra_count; ++e) {
        const std::string name = "extras." + std::to_string(e);
        const Shape thin = summary.add(name + ".reduce", network.extras[e].reduce, x[e + 1]);
        const Shape halved = summary.add(name + ".depthwise", network.extras[e].depthwise, thin);
        x[e + 2] = summary.add(name + ".expand", network.extras[e].expand, halved);
    }
    const auto add_head = [&](const std::string& name, const auto& head, const Shape& input) {
        summary.add(name + ".dense", head.dense,
                    summary.add(name + ".depthwise", head.depthwise, input));
    };
    for (int k = 0; k < network.level_count; ++k) {
        add_head("box_heads." + std::to_string(k), network.box_heads[k], x[k]);
        add_head("class_heads." + std::to_string(k), network.class_heads[k], x[k]);
    }
    return summary;
}

}  // namespace glassnet
