#pragma once

#include <string>

#include "../models/backbone.hpp"

/// The backbone's parts are numbered from shallow to deep: the stem is 0, the 17 blocks are 1 to
/// 17, and the last convolution is 18.
namespace glassnet {

inline constexpr int last_part = Backbone<>::part_count - 1;

/// As in a model file: "stem", "blocks.0" to "blocks.16", "last".
inline std::string part_name(int part) {
    if (part == 0) return "stem";
    return part == last_part ? "last" : "blocks." + std::to_string(part - 1);
}

inline int part_named(const std::string& name) {
    for (int part = 0; part <= last_part; ++part) {
        if (part_name(part) == name) return part;
    }
    throw Error("there is no part \"" + name +
                "\"; there are stem, blocks.0 to blocks.16 and last");
}

/// Throws unless `index` is one of `count` things, counted from 0.
inline void expect_index(const std::string& thing, int index, int count) {
    if (0 <= index && index < count) return;
    throw Error("there is no " + thing + " " + std::to_string(index) + "; they run from 0 to " +
                std::to_string(count - 1));
}

}  // namespace glassnet
