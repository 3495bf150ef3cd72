// Look: what the networks make of one picture.

#include <glassnet/explain/feature_maps.hpp>
#include <glassnet/explain/heat.hpp>
#include <glassnet/explain/preprocess_backward.hpp>

#include "jobs.hpp"
#include "models.hpp"

namespace glassnet::web {

val classify(const val& request) {
    const Image picture = from_image_data(request["picture"]);
    return to_js(classifier().in(precision_of(request)).consider(picture));
}

val detect(const val& request) {
    const Image picture = from_image_data(request["picture"]);
    const DetectOptions options{.min_score = request["minScore"].as<float>()};
    val detections = val::array();
    for (const Detection& one : detector().in(precision_of(request)).detect(picture, options)) {
        detections.call<void>(
            "push",
            object({{"label", one.label}, {"score", one.score}, {"box", box_to_js(one.box)}}));
    }
    return object({{"detections", detections}});
}

/// Without `channels`, it chooses the twelve that have most to show. `window` is the part of the
/// picture that the maps cover.
val feature_maps(const val& request) {
    const Image picture = from_image_data(request["picture"]);
    const Classifier& packed = classifier().in(precision_of(request));
    const Preprocessing& steps = packed.preprocessing();
    const Tensor<float> features = features_at(
        packed.network().backbone, preprocess(picture, steps), request["part"].as<int>());

    std::vector<int> channels = numbers<int>(request["channels"]);
    if (channels.empty()) channels = liveliest_channels(features, 12);
    val maps = val::array();
    for (const int channel : channels) {
        const val map = to_image_data(heat_picture(feature_map(features, channel)));
        maps.call<void>("push", object({{"channel", channel}, {"picture", map}}));
    }
    return object({{"maps", maps},
                   {"depth", features.channels()},
                   {"window", box_to_js(InputTaps(picture, steps).window())}});
}

/// The whole picture, with a short side of at most `side`.
val shrink(const val& request) {
    const Image picture = from_image_data(request["picture"]);
    const int side = request["side"].as<int>(), now = (std::min)(picture.width, picture.height);
    if (now <= side) return object({{"picture", request["picture"]}});
    const Image small = resize(picture, picture.width * side / now, picture.height * side / now);
    return object({{"picture", to_image_data(small)}});
}

}  // namespace glassnet::web
