#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "../classifier.hpp"
#include "excite.hpp"
#include "feature_maps.hpp"
#include "heat.hpp"
#include "saliency.hpp"
#include "sweeps.hpp"

/// Every view of one picture's way through a classifier, gathered for `explanation_page`.
namespace glassnet {

struct ExplainOptions {
    std::optional<int> label = {};  ///< The class to explain; by default, the answer.
    /// For each part, the channels to excite; by default, the liveliest at four depths.
    std::map<int, std::vector<int>> channels = {};
    ExciteOptions excite = {};
};

/// Pictures of some channels of one part.
struct ChannelPictures {
    int part;
    Shape shape;  ///< Of the part's output.
    std::vector<int> channels;
    std::vector<Image> pictures;
};

struct Explanation {
    Image seen;  ///< Resized and cropped.
    std::vector<std::string> labels;
    std::vector<Guess> guesses;
    Guess explained;
    std::vector<Image> kernels;
    std::vector<ChannelPictures> maps, excited;
    Image saliency, grad_cam;
    std::vector<float> fingerprint;
    Sweep light, blur, distance;
};

template <class Probe>
Explanation explain(Probe& probe, const ImageView& picture, const ExplainOptions& options = {},
                    const Monitor& monitor = {}) {
    const auto& classifier = probe.classifier();
    const Tensor<float> input = preprocess(picture, classifier.preprocessing());
    Explanation all{};
    all.seen = resize_and_crop(picture, classifier.preprocessing());
    all.labels = classifier.labels();
    all.guesses = classifier.classify(input);
    all.fingerprint = classifier.embed(input);
    const int label = options.label.value_or(all.guesses[0].index);
    all.saliency = heat_picture(saliency(probe, input, label));
    all.grad_cam = heat_over(all.seen, grad_cam(probe, input, label));
    all.explained = {label, all.labels[label], classifier.scores(all.fingerprint)[label]};
    all.kernels = kernel_pictures(probe.kernels());

    for (const int part : {0, 3, 6, 13, last_part}) {  // one for each size of map
        const Tensor<float> features = probe.features(input, part);
        ChannelPictures maps{part, features.shape, liveliest_channels(features, 8), {}};
        for (const int k : maps.channels)
            maps.pictures.push_back(heat_picture(feature_map(features, k)));
        all.maps.push_back(maps);
    }
    std::map<int, std::vector<int>> chosen = options.channels;
    for (const ChannelPictures& maps : all.maps) {
        if (!options.channels.empty() || maps.part == 0) continue;
        chosen[maps.part].assign(maps.channels.begin(), maps.channels.begin() + 4);
    }
    for (const auto& [part, channels] : chosen) {
        all.excited.push_back({part, probe.features(input, part).shape, channels,
                               excite(probe, part, channels, options.excite, monitor)});
    }

    const Image& seen = all.seen;
    all.light =
        sweep(classifier, seen, label, in_light, {0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 4, 6});
    all.blur = sweep(classifier, seen, label, out_of_focus, {1, 2, 3, 4, 6, 8, 10, 12, 16, 20});
    all.distance = sweep(classifier, seen, label, from_afar, {1, 1.5, 2, 3, 4, 5, 6, 7, 8, 10});
    return all;
}

struct NamedPicture {
    std::string name;
    Image picture;
};

/// The same views as pictures for slides, without lettering. The names suit files.
inline std::vector<NamedPicture> explanation_pictures(const Explanation& all) {
    const auto gathered = [](const std::vector<ChannelPictures>& rows) {
        std::vector<Image> panels;
        for (const ChannelPictures& row : rows)
            panels.insert(panels.end(), row.pictures.begin(), row.pictures.end());
        return panels;
    };
    return {{"seen", all.seen},
            {"saliency", all.saliency},
            {"grad-cam", all.grad_cam},
            {"kernels", sheet(all.kernels, 8, 24, 8)},
            {"feature-maps", sheet(gathered(all.maps), 8, 1)},
            {"excited", sheet(gathered(all.excited), 4, 1)},
            {"fingerprint", sheet({fingerprint_picture(all.fingerprint)}, 1, 12, 0)},
            {"light", sheet(all.light.pictures, 5, 1)},
            {"blur", sheet(all.blur.pictures, 5, 1)},
            {"distance", sheet(all.distance.pictures, 5, 1)}};
}

}  // namespace glassnet
