#pragma once

#include <cmath>
#include <vector>

#include "../learn/metrics.hpp"
#include "../vision/augment.hpp"
#include "../vision/pixelate.hpp"
#include "../vision/preprocess.hpp"
#include "../vision/sheet.hpp"
#include "odds.hpp"

/// How a score slides as the picture gets worse. Handbook 8.2.
namespace glassnet {

inline Image shrunk(const Image& picture, double times) {
    return resize(picture, static_cast<int>(std::ceil(picture.width / times)),
                  static_cast<int>(std::ceil(picture.height / times)));
}

/// Every byte times `light`, up to white.
inline Image in_light(const Image& picture, double light) { return relit(picture, light, 1); }

/// Without any detail that is finer than so many pixels.
inline Image out_of_focus(const Image& picture, double pixels) {
    return resize(shrunk(picture, pixels), picture.width, picture.height);
}

/// So many times as far away, in a frame of the picture's mean colour.
inline Image from_afar(const Image& picture, double times) {
    const Image far_off = shrunk(picture, times);
    Image frame(picture.width, picture.height);
    fill_box(frame, {0, 0, frame.width, frame.height}, mean_colour(picture));
    paste(frame, far_off, (frame.width - far_off.width) / 2, (frame.height - far_off.height) / 2);
    return frame;
}

/// For each amount of a change: the picture, one class's score, and the best other class's.
struct Sweep {
    std::vector<double> amounts;
    std::vector<Image> pictures = {};
    std::vector<double> scores = {}, rivals = {};
    std::vector<int> answers = {};
};

/// `seen` has been through `resize_and_crop`; `change` is one of the three above, or your own.
template <class Classifier, class Change>
Sweep sweep(const Classifier& classifier, const Image& seen, int label, const Change& change,
            const std::vector<double>& amounts) {
    Sweep result{amounts};
    for (const double amount : amounts) {
        result.pictures.push_back(change(seen, amount));
        const std::vector<float> scores = classifier.scores(
            classifier.embed(normalise(result.pictures.back(), classifier.preprocessing())));
        result.scores.push_back(scores.at(label));
        result.rivals.push_back(rival_of(label, scores));
        result.answers.push_back(judge(scores, label).guess);
    }
    return result;
}

}  // namespace glassnet
