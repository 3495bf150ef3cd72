#include "matcher.hpp"

#include <algorithm>
#include <utility>

namespace glassnet::cli {
namespace {

/// One attempt to read the list as the network of one width.
class Matching {
public:
    MatchedNetwork network;
    int matched = 0;  ///< How many layers had the right sizes, up to `problem`.
    std::string problem;

    Matching(const ConvolutionList& list, const BackboneConfig& config, const Shape& pictures)
        : network{config, plan_layers(list, config)},
          list_(list),
          pictures_(pictures),
          outputs_(list.convolutions.size()) {
        for (PlannedLayer& layer : network.layers) {
            problem = match(layer);
            if (!problem.empty()) return;
        }
        problem = list.obstacle.empty() ? check_the_rest() : list.obstacle;
    }

private:
    int in_list(int planned) const {
        return planned == Convolution::picture ? planned : *network.layers[planned].found;
    }
    bool is_taken(int index) const { return outputs_[index].rank > 0; }

    /// A convolution that reads this one and has no layer yet, if possible of this form.
    std::optional<int> reader_of(int input, const LayerForm& form) const {
        std::optional<int> first;
        for (int i = 0; i < std::ssize(list_.convolutions); ++i) {
            if (is_taken(i) || list_.convolutions[i].input != input) continue;
            if (form_of(list_.convolutions[i]) == form) return i;
            if (!first) first = i;
        }
        return first;
    }

    /// Returns what is wrong, or nothing.
    std::string match(PlannedLayer& layer) {
        const int input = in_list(layer.input);
        if (!layer.found) layer.found = reader_of(input, layer.form);
        if (!layer.found) {
            if (!list_.obstacle.empty()) return list_.obstacle;
            return misfit(input < 0 ? list_.input.node : list_.convolutions[input].node,
                          "the network ends there, but " + layer.name + " should follow");
        }
        const Convolution& found = list_.convolutions[*layer.found];
        const auto but = [&](const std::string& has, const std::string& wanted) {
            return misfit(found.node, has + ", but " + layer.name + " " + wanted);
        };
        if (form_of(found) != layer.form) {
            return but("it is " + in_words(form_of(found)), "is " + in_words(layer.form));
        }
        ++matched;
        if (found.input != input || is_taken(*layer.found)) {
            return but("it is wired in another way", "reads " + network.layers[layer.input].name);
        }
        if (!slide(*layer.found, input < 0 ? pictures_ : outputs_[input])) {
            return but("its padding is its own", "must pad as the first convolution does");
        }

        std::optional<int> shortcut;
        if (layer.shortcut) shortcut = in_list(*layer.shortcut);
        if (found.activation == layer.activation && found.shortcut == shortcut) return "";
        const bool unfinished = !list_.obstacle.empty() && !reader_of(*layer.found, layer.form);
        if (unfinished) return list_.obstacle;
        if (found.activation != layer.activation) {
            return layer.activation == Activation::relu6 ? but("no ReLU6 follows it", "has one")
                                                         : but("ReLU6 follows it", "has none");
        }
        return shortcut ? but("its block's input is not added to it", "has that shortcut")
                        : but("another layer is added to it", "has no shortcut");
    }

    /// Notes a convolution's output size. False if its zeros do not lie where ours would.
    bool slide(int index, const Shape& input) {
        const Convolution& found = list_.convolutions[index];
        const int size = found.weight.shape[1];
        const Window ours{size, size, found.stride, network.config.padding};
        const Window same{size, size, found.stride, Padding::same};
        const Slide down = ours.down(input), across = ours.across(input);
        outputs_[index] = {1, down.out, across.out, 1};
        if (!found.pads) {
            return down.before == same.down(input).before &&
                   across.before == same.across(input).before;
        }
        const auto agrees = [&](const Slide& axis, int before, int after) {
            return before == axis.before &&
                   (before + axis.in + after - size) / found.stride + 1 == axis.out;
        };
        const auto [top, bottom, left, right] = *found.pads;
        return agrees(down, top, bottom) && agrees(across, left, right);
    }

    std::string check_the_rest() const {
        for (int i = 0; i < std::ssize(list_.convolutions); ++i) {
            if (!is_taken(i)) return misfit(list_.convolutions[i].node, "it is one layer too many");
        }
        if (!list_.pooling) return "";
        const Pooling& pooling = *list_.pooling;
        const Shape& map = outputs_[pooling.input];
        const auto last = std::find_if(network.layers.begin(), network.layers.end(),
                                       [](const auto& one) { return one.name == "backbone.last"; });
        const bool whole =
            pooling.rows == 0 || (pooling.rows == map[1] && pooling.columns == map[2]);
        if (whole && pooling.input == last->found) return "";
        return misfit(pooling.node, "it is not the mean of the whole last feature map");
    }

    const ConvolutionList& list_;
    Shape pictures_;
    std::vector<Shape> outputs_;  // of the convolutions that have found their layer
};

/// Those that give the stem its channels, round numbers first. 1 is always tried.
std::vector<double> likely_widths(int stem_channels) {
    std::vector<double> widths = {1};
    for (const int step : {25, 5, 1}) {
        for (int percent = step; percent <= 800; percent += step) {
            const BackboneConfig config{percent / 100.0};
            if (config.scaled(32) == stem_channels) widths.push_back(config.width);
        }
    }
    return widths;
}

/// A model has one epsilon. With the smallest, a variance can make up for any larger one.
double smallest_epsilon(const ConvolutionList& list, Padding padding) {
    std::optional<double> smallest;
    for (const Convolution& convolution : list.convolutions) {
        if (!convolution.statistics) continue;
        const double own = convolution.statistics->epsilon;
        smallest = (std::min)(own, smallest.value_or(own));
    }
    // To folded norms it makes no difference, so they get that of the framework which pads so.
    return smallest.value_or(padding == Padding::same ? 1e-3 : 1e-5);
}

}  // namespace

MatchedNetwork match_network(const ConvolutionList& list, int rows, int columns) {
    if (list.convolutions.empty()) throw Error(list.obstacle);
    const Convolution& stem = list.convolutions.front();
    // On an odd size the two rules agree, so the stem alone cannot always tell them apart.
    std::vector paddings = {Padding::same};
    if (stem.pads == Pads{1, 1, 1, 1}) paddings = {Padding::symmetric, Padding::same};

    int furthest = -1;
    std::string problem;
    for (const double width : likely_widths(stem.channels())) {
        for (const Padding padding : paddings) {
            Matching attempt(list, {width, padding, smallest_epsilon(list, padding)},
                             {1, rows, columns, 1});
            if (attempt.problem.empty()) return std::move(attempt.network);
            if (attempt.matched <= furthest) continue;
            furthest = attempt.matched;
            problem = attempt.problem;
        }
    }
    throw Error(problem);
}

}  // namespace glassnet::cli
