#pragma once

#include <cmath>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "../layers/initialise.hpp"
#include "../losses/cross_entropy.hpp"
#include "classifier_pictures.hpp"
#include "recipe.hpp"
#include "report/classifier_report.hpp"
#include "run/batch_statistics.hpp"

namespace glassnet {

/// What `TrainingLoop` needs to train a classifier. The network learns on `Path`, and is validated
/// through the `Classifier` that users will run, so its figures are the ones that they will get.
template <class Path, class Classifier>
class ClassifierTask {
public:
    struct Sample {
        Image picture;
        int label;
    };

    /// `model` gives the architecture, and the backbone's weights if they are pretrained.
    ClassifierTask(ClassifierModel model, Start start, const ClassifierPictures& pictures,
                   Lesson lesson, const TrainOptions& options, const Path& path, int threads,
                   Monitor monitor)
        : model_(with_new_head(std::move(model), pictures.train.classes)),
          start_(start),
          pictures_(pictures),
          lesson_(std::move(lesson)),
          options_(options),
          path_(path),
          threads_(threads),
          monitor_(std::move(monitor)),
          network_(model_.network, path),
          shown_(with_rare_classes_repeated(pictures.train)) {
        network_.backbone.frozen_parts = options.freeze.value_or(0);
        // Pretrained statistics stay frozen. A small batch's would shift every feature from under
        // the taught head, and weights with their batch norm folded in have no others.
        for (BatchNorm<float>* norm : network_.backbone.norms()) {
            norm->frozen = start == Start::pretrained;
        }
    }

    int size() const { return static_cast<int>(shown_.size()); }
    std::string file(int i) const { return to_utf8(pictures_.train.examples[shown_[i]].file); }
    NamedTensors<float> tensors() { return network_.tensors(); }
    double rate_factor(const std::string& /*tensor*/) const { return 1; }
    const Path& path() const { return path_; }
    const Manifest& manifest() const { return pictures_.manifest; }

    Sample sample(int i, const Random& random) const {
        return {pictures_.augmented(shown_[i], {.flip = options_.flip}, random),
                pictures_.train.examples[shown_[i]].label};
    }

    double learn(const std::vector<Sample>& batch, int step, const Random& random) {
        const Preprocessing& steps = model_.preprocessing;
        Tensor<float> x({static_cast<int>(batch.size()), steps.height, steps.width, 3});
        std::vector<int> labels;
        for (const Sample& sample : batch) {
            normalise(sample.picture, steps, x, static_cast<int>(labels.size()));
            labels.push_back(sample.label);
        }
        network_.dropout.random = random;
        keep_statistics_fresh(network_.backbone.norms(), step);

        typename MobileNetV2<Path>::Saved saved;
        const CrossEntropy<float> loss{.smoothing = 0.1};
        const Tensor<float> logits = network_.forward(x, saved);
        network_.backward(saved, loss.backward(logits, labels));
        return loss.forward(logits, labels);
    }

    /// A head of random weights would send its first, wild gradients through a good backbone. So
    /// fine-tuning starts from what `teach` makes, and that model is the first to be beaten.
    Figures start() {
        if (start_ == Start::random) {
            initialise(network_.tensors(), Random(options_.seed).stream(0));
            return validate();
        }
        model_ = lesson_.teach(std::move(model_), pictures_.train.classes, Head::softmax_layer,
                               path_, monitor_);
        copy_values(model_.network.tensors(), network_.tensors());
        // The taught layer saw fingerprints of length 1; from here on it gets them as they are.
        const auto length = static_cast<float>(std::fmax(lesson_.mean_length(), 1e-6));
        for (float& w : network_.classifier.weight.value.values) w /= length;
        lesson_ = {};
        return measure(model_);
    }

    Figures validate() {
        copy_values(network_.tensors(), model_.network.tensors());
        model_.head = Head::dense;
        model_.examples = {};
        return measure(model_);
    }

    /// A small validation set gives many ties, which go to the model that is surer of the truth.
    bool is_better(const Figures& a, const Figures& b) const {
        if (figure(a, "top1") != figure(b, "top1")) return figure(a, "top1") > figure(b, "top1");
        return figure(a, "log_loss") < figure(b, "log_loss");
    }

    void keep_as_best(const std::filesystem::path& output) {
        save_model(output, model_);
        best_ = latest_;
    }

    void recall_best(const std::filesystem::path& output) {
        ClassifierModel best = load_classifier_model(output);
        if (best.labels.size() != model_.labels.size() ||
            best.preprocessing != model_.preprocessing) {
            throw Error(to_utf8(output) + ": this is not the model that the run saved");
        }
        measure(best);
        best_ = latest_;
    }

    std::string report(const RunPlan& plan, const RunState& state) const {
        return html::classifier_report(plan, state, best_, pictures_.description,
                                       [&](int i) { return pictures_.validation_picture(i); });
    }

private:
    static ClassifierModel with_new_head(ClassifierModel model,
                                         const std::vector<std::string>& classes) {
        const int features = model.network.backbone.config.features();
        model.network.classifier = Dense<float>(features, static_cast<int>(classes.size()));
        model.labels = classes;
        model.examples = {};
        model.temperature = 1;
        return model;
    }

    Figures measure(const ClassifierModel& model) {
        const Classifier classifier(model, RunOptions{.threads = 1});  // a picture to a thread
        const LabelledPictures& data = pictures_.validation;
        latest_ = {data.classes, data.examples, {}, pictures_.unreadable};
        Prefetch<Decision> answers(data.size(), threads_, 64, [&](int i) {
            const std::vector<float> fingerprint = classifier.embed(pictures_.validation_input(i));
            return judge(classifier.scores(fingerprint), data.examples[i].label);
        });
        for (int i = 0; i < data.size(); ++i) {
            monitor_.advance({"validating", i, data.size()});
            latest_.answers.push_back(answers.next());
        }
        return latest_.figures();
    }

    ClassifierModel model_;  // the one that was validated last
    Start start_;
    const ClassifierPictures& pictures_;
    Lesson lesson_;
    TrainOptions options_;
    Path path_;
    int threads_;
    Monitor monitor_;
    MobileNetV2<Path> network_;
    std::vector<int> shown_;
    Evaluation latest_, best_;
};

}  // namespace glassnet
