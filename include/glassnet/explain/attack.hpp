#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "../classifier.hpp"
#include "../learn/monitor.hpp"
#include "odds.hpp"
#include "preprocess_backward.hpp"

/// Adversarial pictures. Each of 150,000 numbers moves too little to see, but every one moves the
/// way that hurts most, and it adds up. Handbook 8.2.
///
/// The photo keeps its size and stays in whole bytes, so what is tested is what will be saved.
namespace glassnet {

struct AttackOptions {
    std::optional<int> target = {};  ///< Without one, any other answer will do.
    int limit = 8;                   ///< No byte moves further than this.
    int steps = 100;                 ///< At most. It stops once the wrong answer's score is
    double lead = 20;                ///< this many times its rival's.
};

struct Attack {
    Image picture;
    Guess before, after;
    bool fooled = false;
    int steps = 0;
};

/// The furthest that any byte has moved between two pictures of one size.
inline int largest_change(const Image& before, const Image& after) {
    int largest = 0;
    for (std::size_t i = 0; i < before.pixels.size(); ++i)
        largest = (std::max)(largest, std::abs(after.pixels.at(i) - before.pixels[i]));
    return largest;
}

/// The change made visible: grey + gain * (after - before).
inline Image magnified_change(const Image& before, const Image& after, int gain) {
    Image change(before.width, before.height);
    for (std::size_t i = 0; i < change.pixels.size(); ++i) {
        const int value = 128 + gain * (after.pixels.at(i) - before.pixels[i]);
        change.pixels[i] = static_cast<std::uint8_t>(std::clamp(value, 0, 255));
    }
    return change;
}

/// picture = picture + step * sign(slope), kept within `limit` of the original, and within a byte.
inline void nudge(Image& picture, const Tensor<float>& slope, int step, const Image& original,
                  int limit) {
    for (int i = 0; i < slope.size(); ++i) {
        const int sign = (slope[i] > 0 ? 1 : 0) - (slope[i] < 0 ? 1 : 0), was = original.pixels[i];
        const int moved = std::clamp(picture.pixels[i] + step * sign, was - limit, was + limit);
        picture.pixels[i] = static_cast<std::uint8_t>(std::clamp(moved, 0, 255));
    }
}

/// Steps of `step` levels: up the odds of the target, or down those of the present answer.
template <class Probe>
Attack sign_attack(Probe& probe, const ImageView& photo, const AttackOptions& options, int step,
                   const Monitor& monitor = {}) {
    const auto& classifier = probe.classifier();
    const Preprocessing& steps = classifier.preprocessing();
    expect_rivals(classifier.labels().size());
    if (options.limit < 1 || options.limit > 255) throw Error("the limit is from 1 to 255 levels");
    const Image original = to_image(photo);
    Attack best{original, classifier.classify(original, 1)[0], {}};
    const int label = options.target.value_or(best.before.index);
    expect_index("class", label, static_cast<int>(classifier.labels().size()));

    Image picture = original;
    double best_lead = 0;
    for (;; ++best.steps) {
        monitor.advance({"fooling", best.steps, options.steps});
        const Tensor<float> features = probe.features(preprocess(picture, steps));
        const double own_lead = lead_of(label, probe.scores(features));
        const double lead = options.target ? own_lead : 1 / own_lead;
        if (lead >= best_lead || best.steps == 1) {
            best.picture = picture;
            best_lead = lead;
        }
        if (lead >= options.lead || best.steps >= options.steps) break;
        const Tensor<float> dinput = odds_slope(probe, features, label);
        nudge(picture, preprocess_backward(picture, steps, dinput), options.target ? step : -step,
              original, options.limit);
    }
    best.after = classifier.classify(best.picture, 1)[0];
    best.fooled = best.after.index != best.before.index &&
                  best.after.index == options.target.value_or(best.after.index);
    return best;
}

/// The fast gradient sign method: one step, as far as the limit allows. It often gives a wrong
/// answer, but seldom a chosen one. Goodfellow et al., "Explaining and Harnessing Adversarial
/// Examples".
template <class Probe>
Attack fgsm(Probe& probe, const ImageView& photo, AttackOptions options = {}) {
    options.steps = 1;
    return sign_attack(probe, photo, options, options.limit);
}

/// Small steps, with a fresh slope for each. Kurakin et al., "Adversarial Examples in the Physical
/// World".
template <class Probe>
Attack iterated_attack(Probe& probe, const ImageView& photo, const AttackOptions& options = {},
                       const Monitor& monitor = {}) {
    return sign_attack(probe, photo, options, (std::max)(1, options.limit / 4), monitor);
}

}  // namespace glassnet
