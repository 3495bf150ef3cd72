#pragma once

#include <cstddef>
#include <vector>

#include "../core/ranking.hpp"
#include "../vision/plane.hpp"
#include "parts.hpp"

namespace glassnet {

/// The output of one part of a network in use. A probe gives the same, and keeps what slopes need.
template <class Path>
Tensor<float> features_at(const Backbone<Path>& backbone, const Tensor<float>& input, int part) {
    expect_index("part", part, last_part + 1);
    if (part == last_part) return backbone.forward(input);
    typename Path::Map x = backbone.stem.forward(input);
    for (int b = 0; b < part; ++b) x = backbone.blocks[b].forward(x);
    return x;
}

/// Where in the picture one channel found what it looks for. `features` is [1, height, width, k].
inline Plane<float> feature_map(const Tensor<float>& features, int channel) {
    expect_index("channel", channel, features.channels());
    Plane<float> map(features.shape[2], features.shape[1]);
    for (int p = 0; p < map.size(); ++p) map[p] = features(p, channel);
    return map;
}

/// The channels that vary most over the picture, and so have most to show.
inline std::vector<int> liveliest_channels(const Tensor<float>& features, std::size_t count) {
    const Tensor<float> mean = GlobalAveragePool<float>().forward(features);
    std::vector<double> squares(features.channels());
    for (int p = 0; p < features.rows(); ++p)
        for (int k = 0; k < features.channels(); ++k)
            squares[k] += (features(p, k) - mean[k]) * (features(p, k) - mean[k]);
    return highest_first(squares, count);
}

}  // namespace glassnet
