#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "../io/classifier_model.hpp"
#include "data/labelled_pictures.hpp"
#include "run/manifest.hpp"
#include "run/plan.hpp"

/// The settings with which a classifier is trained, and how the defaults follow from the data.
namespace glassnet {

/// A 0 leaves `epochs`, `batch`, `rate` or `size` to be chosen.
struct TrainOptions {
    int epochs = 0;
    int batch = 0;
    double rate = 0;  ///< The peak learning rate.
    int size = 0;     ///< The side of the network's input, in pixels.
    /// Parts that do not learn: 1 is the stem, 18 the blocks too, 19 the whole backbone. A
    /// classifier's default is 0.
    std::optional<int> freeze = std::nullopt;
    bool flip = true;
    std::uint64_t seed = 0;
    bool resume = false;
    std::size_t cache_bytes = std::size_t{256} << 20;  ///< The memory for decoded pictures.

    void check() const {
        const auto expect = [](bool holds, const char* rule) {
            if (!holds) throw Error(std::string("train: ") + rule);
        };
        expect(0 <= epochs && epochs <= 10'000, "there may be at most 10,000 epochs");
        expect(batch >= 0, "the batch size cannot be negative");
        expect(is_finite(rate) && rate >= 0, "the learning rate must be a positive number");
        expect(!freeze || (0 <= *freeze && *freeze <= Backbone<>::part_count),
               "from 0 to 19 parts can be frozen");
    }
};

enum class Start { pretrained, random };

/// Small sets need more passes, and random weights far more than good ones.
inline int default_epochs(int pictures, Start start) {
    const double epochs = start == Start::pretrained
                              ? std::clamp(10 * std::pow(200.0 / pictures, 0.25), 3.0, 20.0)
                              : std::clamp(30 * std::pow(5000.0 / pictures, 0.35), 10.0, 200.0);
    return static_cast<int>(std::lround(epochs));
}

/// One epoch's pictures, as indices. A class a hundred times rarer than the largest is shown ten
/// times over: enough to be learned, and not so often that it is learned by heart.
inline std::vector<int> with_rare_classes_repeated(const LabelledPictures& data) {
    const std::vector<std::vector<int>> classes = data.by_class();
    double largest = 0;
    for (const auto& members : classes)
        largest = std::fmax(largest, static_cast<double>(members.size()));
    std::vector<int> shown;
    for (const std::vector<int>& members : classes) {
        if (members.empty()) continue;
        const double repeats = std::round(std::sqrt(largest / static_cast<double>(members.size())));
        for (int r = 0; r < repeats; ++r) shown.insert(shown.end(), members.begin(), members.end());
    }
    return shown;
}

/// `model` has the input size that is wanted.
inline RunPlan plan_classifier_run(const ClassifierModel& model, Start start, int pictures,
                                   const std::filesystem::path& output,
                                   const TrainOptions& options) {
    options.check();
    const bool fine_tunes = start == Start::pretrained;
    const int freeze = options.freeze.value_or(0);
    if (!fine_tunes && freeze > 0) throw Error("train: frozen random weights never learn");
    const Digest weights = digest_of(tensors_of(model.network.backbone));
    const Preprocessing& steps = model.preprocessing;
    return {.files = RunFiles(output),
            .epochs = options.epochs > 0 ? options.epochs : default_epochs(pictures, start),
            .batch = options.batch > 0 ? options.batch : (fine_tunes ? 16 : 32),
            .rate = options.rate > 0 ? options.rate : (fine_tunes ? 1e-4 : 1e-2),
            .weight_decay = fine_tunes ? 0.01 : 0.05,
            .seed = options.seed,
            .task_settings = {{"start model",
                               fine_tunes ? "checksum " + weights.text() : "random weights"},
                              {"width", json_number(model.network.backbone.config.width)},
                              {"size",
                               std::to_string(steps.width) + "x" + std::to_string(steps.height)},
                              {"freeze", std::to_string(freeze)},
                              {"flip", options.flip ? "on" : "off"}},
            .resume = options.resume};
}

}  // namespace glassnet
