#pragma once

#include <functional>
#include <vector>

#include "convolutions.hpp"
#include "node.hpp"

namespace glassnet::cli {

/// What a node's output is to us.
struct Feature {
    enum class Kind { map, padded, pooled, rows, result };

    int layer = Convolution::picture;
    int steps = 0;  ///< How many nodes had changed the layer's output by then.
    Kind kind = Kind::map;
    Pads pads = {};
};

/// Fills a list as a walk through any framework's graph meets the nodes. A layer has one output,
/// and this sees to it that nothing reads that half done, or changes it once it has been read.
class ListBuilder {
public:
    using Change = std::function<void(Convolution&)>;

    explicit ListBuilder(ConvolutionList& list) : list_(list) {}

    /// Throws unless `x` is what its layer has become by now.
    Feature current(const Feature& x) const;

    /// Notes that the layer's output has been read, and what that made of it.
    Feature finish(Feature x, Feature::Kind kind);

    /// Begins a layer that reads `x`.
    Feature convolve(const Feature& x, Convolution layer);

    /// A step after the convolution, up to its activation. Only one that `shifts`, and does no
    /// more, may follow the shortcut.
    Feature change(const BasicNode& node, Feature x, const Change& apply, bool shifts = false);

    /// The sum of a block's input and output, in either order.
    Feature add_shortcut(const BasicNode& node, const Feature& a, const Feature& b);

    /// A window of 0 by 0 is the whole map.
    Feature pool(const BasicNode& node, const Feature& x, int rows = 0, int columns = 0);

private:
    struct Progress {
        int steps = 0;
        bool finished = false;
    };

    ConvolutionList& list_;
    Allowance weights_{Array::max_values};  // many nodes could copy one large constant
    std::vector<Progress> progress_;        // for each convolution
};

}  // namespace glassnet::cli
