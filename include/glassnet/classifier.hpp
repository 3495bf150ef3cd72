#pragma once

#include <cmath>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/ranking.hpp"
#include "io/classifier_model.hpp"
#include "layers/softmax.hpp"
#include "learn/familiarity.hpp"
#include "learn/nearest_neighbours.hpp"
#include "learn/unit_length.hpp"
#include "vision/preprocess.hpp"

namespace glassnet {

struct Guess {
    int index;
    std::string label;
    float score;  ///< From 0 to 1. The scores of all the classes sum to 1.
};

struct Opinion {
    std::vector<Guess> guesses;
    Doubt doubt;

    bool unsure() const { return doubt != Doubt::none; }
};

/// Pictures in, answers out. One classifier can serve many threads at once.
///
///   auto classifier = Classifier::load("mobilenet_v2.safetensors");
///   for (const Guess& guess : classifier.classify(picture, 3)) ...
template <class Path>
class BasicClassifier {
public:
    static BasicClassifier load(const std::filesystem::path& file, const RunOptions& options = {}) {
        const WithoutGradients only_for_use;
        return BasicClassifier(load_classifier_model(file), options);
    }

    /// From the bytes of a model file, which are not needed afterwards.
    static BasicClassifier load_from_memory(std::string_view bytes,
                                            const RunOptions& options = {}) {
        const WithoutGradients only_for_use;
        return BasicClassifier(load_classifier_model(Safetensors::view(bytes)), options);
    }

    explicit BasicClassifier(const ClassifierModel& model, const RunOptions& options = {})
        : BasicClassifier(model, Path(options)) {}

    /// On a path that exists already, so that several models can share its threads.
    BasicClassifier(const ClassifierModel& model, const Path& path)
        : path_(path),
          network_(model.network, path),
          preprocessing_(model.preprocessing),
          labels_(model.labels),
          head_(model.head),
          temperature_(static_cast<float>(model.temperature)),
          familiar_from_(model.examples.familiar_from),
          neighbours_{model.examples.fingerprints, model.examples.labels,
                      static_cast<int>(labels_.size())} {
        model.check();
    }

    /// The `top` most likely classes, best first.
    std::vector<Guess> classify(const ImageView& picture, int top = 5) const {
        return classify(input_for(picture), top);
    }

    /// The same guesses, and whether to doubt them: because the picture is unlike all of a taught
    /// model's examples, or else because the best score is below `min_score`.
    Opinion consider(const ImageView& picture, int top = 5, float min_score = sure_score) const {
        return consider(embed(picture), top, min_score);
    }

    /// The same for a fingerprint from `embed`.
    Opinion consider(const std::vector<float>& fingerprint, int top = 5,
                     float min_score = sure_score) const {
        Opinion opinion{best(scores(fingerprint), top), Doubt::none};
        if (opinion.guesses[0].score < min_score) opinion.doubt = Doubt::low_score;
        if (!is_familiar(neighbours_, for_head(fingerprint).values, familiar_from_))
            opinion.doubt = Doubt::unfamiliar;
        return opinion;
    }

    /// The picture's fingerprint: the pooled features, not normalised.
    std::vector<float> embed(const ImageView& picture) const { return embed(input_for(picture)); }

    /// `classify` and `embed` for a picture that has been through `preprocess`, perhaps on another
    /// thread.
    std::vector<Guess> classify(const Tensor<float>& input, int top = 5) const {
        return best(scores(embed(input)), top);
    }

    std::vector<float> embed(const Tensor<float>& input) const {
        expect_shape("Classifier", input.shape,
                     {1, preprocessing_.height, preprocessing_.width, 3});
        return finite(network_.embed(input)).values;
    }

    /// Every class's score, for a fingerprint from `embed`.
    std::vector<float> scores(const std::vector<float>& fingerprint) const {
        if (head_ == Head::nearest_neighbours && temperature_ == 1)
            return neighbours_.vote(for_head(fingerprint).values);
        Tensor<float> x({1, static_cast<int>(labels_.size())}, logits(fingerprint));
        for (float& logit : x.values) logit /= temperature_;
        return Softmax<float>().forward(x).values;
    }

    /// What the temperature divides. For a vote, that is the logarithm of each class's share, after
    /// half a percent more has been spread over all the classes, so that none is 0.
    std::vector<float> logits(const std::vector<float>& fingerprint) const {
        const Tensor<float> x = for_head(fingerprint);
        if (head_ != Head::nearest_neighbours) return finite(network_.classifier.forward(x)).values;
        std::vector<float> shares = neighbours_.vote(x.values);
        for (float& share : shares)
            share = std::log(share + 0.005F / static_cast<float>(shares.size()));
        return shares;
    }

    Head head() const { return head_; }
    const std::vector<std::string>& labels() const { return labels_; }
    const Preprocessing& preprocessing() const { return preprocessing_; }
    const MobileNetV2<Path>& network() const { return network_; }

private:
    /// A path may have a quicker way to the same numbers.
    Tensor<float> input_for(const ImageView& picture) const {
        if constexpr (requires { path_.preprocess(picture, preprocessing_); }) {
            return path_.preprocess(picture, preprocessing_);
        } else {
            return preprocess(picture, preprocessing_);
        }
    }

    Tensor<float> for_head(const std::vector<float>& fingerprint) const {
        if (labels_.empty()) {
            throw Error(
                "this model is a feature extractor, without classes; use `embed`, or give "
                "it classes with `glassnet teach`");
        }
        const Tensor<float> x({1, network_.backbone.config.features()}, fingerprint);
        return head_ == Head::dense ? x : unit_length(x);
    }

    static Tensor<float> finite(Tensor<float> output) {
        for (const float value : output.values) {
            if (!is_finite(value)) throw UnsoundModel();
        }
        return output;
    }

    /// Of two equal scores, the lower index comes first.
    std::vector<Guess> best(const std::vector<float>& scores, int top) const {
        if (top < 1) throw Error("classify: ask for at least 1 guess");
        const std::vector<int> order = highest_first({scores.begin(), scores.end()}, top);
        std::vector<Guess> guesses(order.size());
        for (std::size_t i = 0; i < order.size(); ++i)
            guesses[i] = {order[i], labels_[order[i]], scores[order[i]]};
        return guesses;
    }

    Path path_;
    MobileNetV2<Path> network_;
    Preprocessing preprocessing_;
    std::vector<std::string> labels_;
    Head head_;
    float temperature_;
    double familiar_from_;
    NearestNeighbours neighbours_;
};

/// The textbook's loops, for reading and stepping through. glassnet.hpp has the fast `Classifier`.
using PlainClassifier = BasicClassifier<Plain<float>>;

}  // namespace glassnet
