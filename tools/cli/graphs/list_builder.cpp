#include "list_builder.hpp"

#include <utility>

namespace glassnet::cli {

Feature ListBuilder::current(const Feature& x) const {
    if (x.layer != Convolution::picture && x.steps != progress_[x.layer].steps) {
        throw Error("it branches off in the middle of a layer");
    }
    return x;
}

Feature ListBuilder::finish(Feature x, Feature::Kind kind) {
    if (x.layer != Convolution::picture) progress_[x.layer].finished = true;
    x.kind = kind;
    return x;
}

Feature ListBuilder::convolve(const Feature& x, Convolution layer) {
    const int index = static_cast<int>(list_.convolutions.size());
    if (index == ConvolutionList::max_count) throw Error("it is convolution number 1,001");
    weights_.spend(layer.weight.size() + 4 * layer.channels());  // two doubles for each
    const bool pooled = x.kind == Feature::Kind::pooled;
    layer.input = finish(x, x.kind).layer;
    layer.pooled = pooled;
    list_.convolutions.push_back(std::move(layer));
    progress_.emplace_back();
    return {index, 0, pooled ? Feature::Kind::pooled : Feature::Kind::map};
}

Feature ListBuilder::change(const BasicNode& node, Feature x, const Change& apply, bool shifts) {
    if (x.layer == Convolution::picture || progress_[x.layer].finished) refuse(node);
    Convolution& layer = list_.convolutions[x.layer];
    if (layer.activation != Activation::linear || (layer.shortcut && !shifts)) refuse(node);
    apply(layer);
    x.steps = ++progress_[x.layer].steps;
    return x;
}

Feature ListBuilder::add_shortcut(const BasicNode& node, const Feature& a, const Feature& b) {
    const Feature& shortcut = a.layer > b.layer ? b : a;
    if (shortcut.kind != Feature::Kind::map) refuse(node);
    finish(shortcut, Feature::Kind::map);
    return change(node, a.layer > b.layer ? a : b,
                  [&](Convolution& layer) { layer.shortcut = shortcut.layer; });
}

Feature ListBuilder::pool(const BasicNode& node, const Feature& x, int rows, int columns) {
    const bool is_map = x.kind == Feature::Kind::map && x.layer != Convolution::picture;
    if (!is_map || list_.pooling) refuse(node);
    list_.pooling = {node.name, x.layer, rows, columns};
    return finish(x, Feature::Kind::pooled);
}

}  // namespace glassnet::cli
