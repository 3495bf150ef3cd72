#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "../io/classifier_model.hpp"
#include "data/labelled_pictures.hpp"
#include "familiarity.hpp"
#include "monitor.hpp"
#include "softmax_layer.hpp"
#include "unit_length.hpp"

/// Teaching: the network stays as it is, and only a new head learns, from fingerprints. Handbook 7.
namespace glassnet {

/// A head gains little from more than 10,000 examples, so past that the largest classes are thinned
/// out evenly, though never below 50. This bounds the time and memory that teaching takes.
inline std::vector<bool> choose_examples(const LabelledPictures& data) {
    const std::vector<std::vector<int>> classes = data.by_class();
    const auto total_with = [&](std::size_t limit) {
        std::size_t total = 0;
        for (const std::vector<int>& members : classes) total += (std::min)(members.size(), limit);
        return total;
    };
    std::size_t limit = 10'000;
    while (limit > 50 && total_with(limit) > 10'000) limit -= 50;
    std::vector<bool> chosen(data.examples.size());
    for (const std::vector<int>& members : classes) {
        const std::size_t count = (std::min)(members.size(), limit);
        for (std::size_t k = 0; k < count; ++k) chosen[members[k * members.size() / count]] = true;
    }
    return chosen;
}

/// The handbook's settings, up to 200 examples. More examples need less restraint, and bear
/// longer steps.
inline SoftmaxLayerOptions softmax_layer_options(int examples) {
    const SoftmaxLayerOptions handbook;
    const double growth = (std::max)(1.0, examples / 200.0);
    return {handbook.steps, handbook.rate * (std::min)(growth, 3.0),
            handbook.weight_decay / growth};
}

/// The fingerprints from which a head is taught.
class Lesson {
public:
    void add(const std::vector<float>& fingerprint, int label) {
        fingerprints_.insert(fingerprints_.end(), fingerprint.begin(), fingerprint.end());
        labels_.push_back(label);
        features_ = static_cast<int>(fingerprint.size());
        total_length_ += row_length(Tensor<float>({1, features_}, fingerprint), 0);
    }

    int size() const { return static_cast<int>(labels_.size()); }
    double mean_length() const { return total_length_ / size(); }

    /// `model` with these classes, and a new head for them in place of its own. `losses`, if
    /// given, receives a softmax layer's loss before each step.
    template <class Path>
    ClassifierModel teach(ClassifierModel model, const std::vector<std::string>& classes, Head head,
                          const Path& path, const Monitor& monitor,
                          std::vector<double>* losses = nullptr) const {
        const int count = static_cast<int>(classes.size());
        Tensor<float> x = unit_length(Tensor<float>({size(), features_}, fingerprints_));
        model.labels = classes;
        model.head = head;
        model.temperature = 1;
        if (head == Head::nearest_neighbours) {
            model.network.classifier = Dense<float>(features_, count);
        } else if (head == Head::softmax_layer) {
            SoftmaxLayerOptions options = softmax_layer_options(size());
            options.before_step = [&](int step) {
                monitor.advance({"teaching", step, options.steps});
            };
            SoftmaxLayerFit fit = fit_softmax_layer(x, labels_, count, options, path);
            model.network.classifier = std::move(fit.layer);
            if (losses) *losses = std::move(fit.losses);
        } else {
            throw Error("teaching makes a softmax layer or nearest neighbours");
        }
        NearestNeighbours kept{std::move(x), labels_, count};
        const double limit = familiarity_limit(kept);
        model.examples = {std::move(kept.examples), labels_, limit};
        return model;
    }

private:
    std::vector<float> fingerprints_;  // one after another
    std::vector<int> labels_;
    int features_ = 0;
    double total_length_ = 0;
};

/// A class that has no picture left would be offered by the model, but never be its answer.
inline void expect_every_class(const LabelledPictures& readable) {
    const std::vector<std::vector<int>> members = readable.by_class();
    for (int c = 0; c < readable.class_count(); ++c) {
        if (!members[c].empty()) continue;
        throw Error(readable.source + ": class \"" + readable.classes[c] +
                    "\" has no training picture that can be read");
    }
}

}  // namespace glassnet
