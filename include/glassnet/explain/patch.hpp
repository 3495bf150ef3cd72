#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "../learn/monitor.hpp"
#include "../optim/adam.hpp"
#include "../optim/schedules.hpp"
#include "../vision/augment.hpp"
#include "../vision/sheet.hpp"
#include "odds.hpp"
#include "preprocess_backward.hpp"

/// A sticker that is plain to see, but gives one answer wherever it lies, on whatever photo. It is
/// trained like a network: its pixels are the weights, and each example is a new place on a new
/// background. Brown et al., "Adversarial Patch". Handbook 8.2.
namespace glassnet {

struct PatchOptions {
    double size = 0.4;  ///< Its side, as a share of the short side of what the network sees.
    int steps = 1000;
    std::uint64_t seed = 0;
};

/// `backgrounds` are photos that have been through `resize_and_crop`.
template <class Probe>
Image train_patch(Probe& probe, const std::vector<Image>& backgrounds, int target,
                  const PatchOptions& options = {}, const Monitor& monitor = {}) {
    const Preprocessing& steps = probe.classifier().preprocessing();
    expect_rivals(probe.classifier().labels().size());
    expect_index("class", target, static_cast<int>(probe.classifier().labels().size()));
    if (backgrounds.empty()) throw Error("a patch needs at least one photo to be trained on");
    if (!(0 < options.size && options.size <= 0.9)) {
        throw Error("a patch's size is above 0 and at most 0.9");
    }
    const auto side_at = [&](double scale) {
        const double side = scale * options.size * (std::min)(steps.width, steps.height);
        return (std::max)(1, static_cast<int>(std::lround(side)));
    };
    // The network averages over all places, so a small scene can stand in for a whole one.
    const int scene_side = (side_at(1.4) + 31) / 32 * 32;
    Image patch(side_at(1), side_at(1));
    Parameter<float> levels({1, patch.height, patch.width, 3});
    levels.value = Tensor<float>::filled(levels.value.shape, 128);
    std::fill(patch.pixels.begin(), patch.pixels.end(), std::uint8_t{128});
    Adam<float> optimiser({{"patch", levels}}, 0);
    Random random(options.seed);

    for (int step = 0; step < options.steps; ++step) {
        monitor.advance({"training a patch", step, options.steps});
        // Its size varies too, so that it does not rest on single pixels, which any resize blurs.
        const int side = side_at(random.uniform(0.9, 1.1));
        const Preprocessing to_side{.width = side,
                                    .height = side,
                                    .short_side = 0,
                                    .resize = Resize::pillow_bilinear,
                                    .deviation = steps.deviation};
        const int left = random.below(scene_side - side + 1);
        const int top = random.below(scene_side - side + 1);
        const Image& background = backgrounds[random.below(static_cast<int>(backgrounds.size()))];
        Image scene = augment(background, scene_side, scene_side, 1, {}, random.stream(step));
        paste(scene, resize_and_crop(patch, to_side), left, top);

        const Tensor<float> features = probe.features(normalise(scene, steps));
        const Tensor<float> dscene = odds_slope(probe, features, target);
        Tensor<float> dloss({1, side, side, 3});  // the loss is minus the log odds
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                for (int c = 0; c < 3; ++c) dloss(0, y, x, c) = -dscene(0, top + y, left + x, c);
        levels.grad = preprocess_backward(patch, to_side, dloss);

        optimiser.rate = 12 * schedule::cosine(step, options.steps);
        optimiser.step();
        for (int i = 0; i < levels.value.size(); ++i) {
            levels.value[i] = std::clamp(levels.value[i], 0.0F, 255.0F);
            patch.pixels[i] = nearest_byte(levels.value[i]);
        }
    }
    return patch;
}

/// The photo with the patch at a random place in the part that the network sees, and so large that
/// preprocessing brings it back to its own size.
inline Image with_patch(const ImageView& photo, const Image& patch, const Preprocessing& steps,
                        Random random) {
    const PixelBox window = InputTaps(photo, steps).window();
    const auto scaled = [](int side, int seen, int input) {
        return std::clamp(static_cast<int>(std::lround(1.0 * side * seen / input)), 1, seen);
    };
    const int width = scaled(patch.width, window.w, steps.width);
    const int height = scaled(patch.height, window.h, steps.height);
    const int left = window.x + random.below(window.w - width + 1);
    const int top = window.y + random.below(window.h - height + 1);
    Image picture = to_image(photo);
    paste(picture, resize(patch, width, height), left, top);
    return picture;
}

struct PatchTrial {
    Image best;      ///< The photo, with the patch where it did best.
    double success;  ///< The share of the places at which the answer was the target.
};

/// Tries a patch at 20 random places on one photo.
template <class Classifier>
PatchTrial try_patch(const Classifier& classifier, const ImageView& photo, const Image& patch,
                     int target, std::uint64_t seed = 0) {
    constexpr int places = 20;
    expect_index("class", target, static_cast<int>(classifier.labels().size()));
    PatchTrial trial{{}, 0};
    double best_lead = 0;
    for (int place = 0; place < places; ++place) {
        Image picture =
            with_patch(photo, patch, classifier.preprocessing(), Random(seed).stream(place));
        const double lead = lead_of(target, classifier.scores(classifier.embed(picture)));
        if (lead > 1) trial.success += 1.0 / places;
        if (lead < best_lead) continue;
        trial.best = std::move(picture);
        best_lead = lead;
    }
    return trial;
}

}  // namespace glassnet
