#pragma once

#include <vector>

#include "backbone.hpp"

namespace glassnet {

/// One of the layers that SSDLite adds after the backbone. Each halves the grid, so that its cells
/// see larger objects. All three steps have batch norm and ReLU6.
///
///   y = expand(depthwise(reduce(x)))        channels: in > out / 2 > out / 2 > out
template <class Path>
struct ExtraLayer {
    using Number = typename Path::Number;
    using T = Number;
    using Map = typename Path::Map;

    typename Path::PointwiseBlock reduce;
    typename Path::DepthwiseBlock depthwise;  // stride 2
    typename Path::PointwiseBlock expand;

    struct Saved {
        typename Path::PointwiseBlock::Saved reduce;
        typename Path::DepthwiseBlock::Saved depthwise;
        typename Path::PointwiseBlock::Saved expand;
    };

    ExtraLayer(int in, int middle, int out, const BackboneConfig& c)
        : reduce(Pointwise<T>(in, middle), c.epsilon),
          depthwise(Depthwise<T>(middle, {3, 3, 2, c.padding}), c.epsilon),
          expand(Pointwise<T>(middle, out), c.epsilon) {}

    template <class From>
    ExtraLayer(const ExtraLayer<From>& from, const Path& path)
        : reduce(path.adopt(from.reduce)),
          depthwise(path.adopt(from.depthwise)),
          expand(path.adopt(from.expand)) {}

    Map forward(const Map& x) const { return expand.forward(depthwise.forward(reduce.forward(x))); }

    Map forward(const Map& x, Saved& saved) {
        const Map thin = reduce.forward(x, saved.reduce);
        const Map halved = depthwise.forward(thin, saved.depthwise);
        return expand.forward(halved, saved.expand);
    }

    Map backward(const Saved& saved, const Map& dy) {
        const Map dhalved = expand.backward(saved.expand, dy);
        const Map dthin = depthwise.backward(saved.depthwise, dhalved);
        return reduce.backward(saved.reduce, dthin);
    }

    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        append(all, "reduce", reduce.tensors());
        append(all, "depthwise", depthwise.tensors());
        append(all, "expand", expand.tensors());
        return all;
    }

    std::vector<BatchNorm<T>*> norms() { return {&reduce.norm, &depthwise.norm, &expand.norm}; }
};

}  // namespace glassnet
