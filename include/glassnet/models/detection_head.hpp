#pragma once

#include "backbone.hpp"

namespace glassnet {

/// Reads a feature map and writes a few numbers for each of its cells. SSD does this with a full
/// 3x3 convolution; the "Lite" is that it is split into a depthwise and a pointwise one.
///
///   y = dense(depthwise(x))
template <class Path>
struct DetectionHead {
    using Number = typename Path::Number;
    using T = Number;
    using Map = typename Path::Map;

    typename Path::DepthwiseBlock depthwise;
    typename Path::Dense dense;  // on each cell: a 1x1 convolution with a bias

    struct Saved {
        typename Path::DepthwiseBlock::Saved depthwise;
        Map filtered;
    };

    DetectionHead(int in, int out, const BackboneConfig& c)
        : depthwise(Depthwise<T>(in, {3, 3, 1, c.padding}), c.epsilon), dense(in, out) {}

    template <class From>
    DetectionHead(const DetectionHead<From>& from, const Path& path)
        : depthwise(path.adopt(from.depthwise)), dense(path.adopt(from.dense)) {}

    Tensor<T> forward(const Map& x) const { return dense.forward(depthwise.forward(x)); }

    Tensor<T> forward(const Map& x, Saved& saved) {
        saved.filtered = depthwise.forward(x, saved.depthwise);
        return dense.forward(saved.filtered);
    }

    Map backward(const Saved& saved, const Tensor<T>& dy) {
        return depthwise.backward(saved.depthwise, dense.backward(saved.filtered, dy));
    }

    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        append(all, "depthwise", depthwise.tensors());
        append(all, "dense", dense.tensors());
        return all;
    }
};

}  // namespace glassnet
