#include "graph_settings.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <glassnet/io/anchor_json.hpp>

namespace glassnet::cli {
namespace {

constexpr const char* ways_to_say =
    "give --like mobilenet_v2_google for -1 to 1, as in TF-slim and Keras, or for ImageNet's mean "
    "and deviation --like mobilenet_v2 (timm) or mobilenet_v2_torchvision. --like also takes a "
    "model file, or a JSON file with your own steps";

/// The value that the graph expects for white. A graph that takes floats tells it by the grey that
/// it turns into 0, or by dividing by 255.
std::optional<double> white_level(const GraphInput& input) {
    const double grey = -input.shift[1] / input.scale[1];
    if (input.takes_bytes || (64 < grey && grey < 192)) return 255;
    if (0.25 < grey && grey < 0.75) return 1;
    if (grey == 0 && std::abs(input.scale[1] * 255 - 1) < 1e-4) return 255;
    return std::nullopt;
}

Preprocessing graph_geometry(const ConvolutionList& list, const Preprocessing* like,
                             std::vector<std::string>& notes) {
    const GraphInput& input = list.input;
    if (input.width == 0 && !like) {
        throw Error(
            "the graph takes pictures of any size, and does not say how they are prepared; " +
            std::string(ways_to_say));
    }
    if (input.width == 0) return *like;
    if (!input.resize && like && !list.detector) return like->with_size(input.width, input.height);

    Preprocessing steps = Preprocessing::tensorflow(input.width, input.height);
    steps.resize = input.resize.value_or(Resize::tensorflow_align_corners);
    if (!input.resize) {
        notes.emplace_back(
            "the graph does not resize pictures itself, so the model stretches them "
            "whole, as TensorFlow.js's MobileNet does");
    }
    return steps;
}

}  // namespace

double to_digits(double value, int digits) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    return std::strtod(text.data(), nullptr);
}

Preprocessing usual_preprocessing(const Hints& hints) {
    return hints.like ? hints.like->preprocessing.value_or(Preprocessing()) : Preprocessing();
}

Preprocessing graph_preprocessing(const ConvolutionList& list, const Hints& hints,
                                  std::vector<std::string>& notes) {
    const GraphInput& input = list.input;
    const Preprocessing* like =
        hints.like && hints.like->preprocessing ? &*hints.like->preprocessing : nullptr;
    Preprocessing steps = graph_geometry(list, like, notes);

    // (x / white - mean) / deviation = x * scale + shift
    if (const std::optional<double> white = white_level(input)) {
        for (int c = 0; c < 3; ++c) {
            const double deviation = 1 / (input.scale[c] * *white);
            steps.deviation[c] = to_digits(deviation);
            steps.mean[c] = to_digits(0 - input.shift[c] * deviation);
        }
    } else if (input.scale != GraphInput().scale || input.shift != GraphInput().shift) {
        throw Error(misfit(input.node, "its scaling suits neither 0 to 1 nor 0 to 255"));
    } else if (like) {
        steps.mean = like->mean;
        steps.deviation = like->deviation;
    } else {
        throw Error("the graph does not scale its input, and does not say how that is done; " +
                    std::string(ways_to_say));
    }
    steps.check();
    return steps;
}

int count_anchors(const ConvolutionList& list) {
    double count = 0;
    int level = 0;
    for (const int head : list.detector->box_heads) {
        const Convolution& layer = list.convolutions[head];
        if (layer.channels() % 4 != 0) throw Error(misfit(layer.node, "a box needs four numbers"));
        const int cells =
            grid_cells(list.input.height, level) * grid_cells(list.input.width, level);
        count += cells * (layer.channels() / 4.0);
        ++level;
    }
    if (count == 0) throw Error(misfit(list.input.node, "a detector's input needs a fixed size"));
    if (count > 100'000) throw Error("the detector has more than 100,000 anchors");
    return static_cast<int>(count);
}

AnchorConfig graph_anchors(const ConvolutionList& list) {
    const DetectorOutputs& outputs = *list.detector;
    if (outputs.stated) return *outputs.stated;
    const int width = list.input.width, height = list.input.height;
    const BoxCoder& coder = outputs.coder;
    AnchorConfig config{{},
                        {to_digits(coder.y_scale, 4), to_digits(coder.x_scale, 4),
                         to_digits(coder.h_scale, 4), to_digits(coder.w_scale, 4)}};

    // The first cell of each level shows its shapes.
    std::size_t first = 0;
    for (const int head : outputs.box_heads) {
        const int level = static_cast<int>(config.levels.size());
        const int shapes = list.convolutions[head].channels() / 4;
        config.levels.emplace_back();
        for (int s = 0; s < shapes; ++s) {
            const Box box = outputs.anchors.at(first + s).scaled(width, height);
            const double scale = std::sqrt(box.area()) / (std::min)(width, height);
            config.levels.back().push_back({to_digits(scale, 5), to_digits(box.w / box.h, 5)});
        }
        first += shapes * grid_cells(width, level) * grid_cells(height, level);
    }
    check_anchors(config);

    const Anchors ours(config, width, height);
    for (int a = 0; a < ours.size(); ++a) {
        if (iou(ours.boxes[a], outputs.anchors.at(a)) > 0.999) continue;
        throw Error(
            misfit(outputs.node, "anchor " + std::to_string(a) +
                                     " is not one of its "
                                     "level's shapes, unclipped, at the centre of its cell"));
    }
    return config;
}

}  // namespace glassnet::cli
