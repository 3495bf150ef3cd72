#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "../../detect/multibox_loss.hpp"
#include "../../detector.hpp"
#include "../report/detector_report.hpp"
#include "../run/batch_statistics.hpp"
#include "detector_recipe.hpp"

namespace glassnet {

/// What `TrainingLoop` needs to train a detector. The network learns on `Path`, and is validated on
/// `RunPath` through the detector that users will run.
template <class Path, class RunPath>
class DetectorTask {
public:
    using Sample = BoxedImage;

    DetectorTask(DetectorModel model, const DetectorRecipe& recipe,
                 const DetectorPictures& pictures, Survey survey, const Path& path, int threads,
                 Monitor monitor)
        : model_(std::move(model)),
          recipe_(recipe),
          pictures_(pictures),
          survey_(std::move(survey)),
          path_(path),
          threads_(threads),
          monitor_(std::move(monitor)),
          network_(model_.network, path),
          loss_{model_.anchors()} {
        network_.backbone.frozen_parts = recipe.frozen_parts;
        // What was trained keeps its statistics: a small batch's are noisy, and weights with their
        // batch norm folded in have no others.
        for (BatchNorm<float>* norm : network_.norms()) {
            norm->frozen = recipe.start == DetectorStart::detector;
        }
        for (BatchNorm<float>* norm : network_.backbone.norms()) {
            norm->frozen = recipe.start != DetectorStart::nothing;
        }
    }

    int size() const { return pictures_.train.size(); }
    std::string file(int i) const { return to_utf8(pictures_.train.examples[i].file); }
    NamedTensors<float> tensors() { return network_.tensors(); }
    const Path& path() const { return path_; }
    const Manifest& manifest() const { return pictures_.manifest; }

    double rate_factor(const std::string& tensor) const {
        return tensor.starts_with("backbone.") ? recipe_.backbone_rate : 1;
    }

    Sample sample(int i, Random random) const {
        const int width = model_.preprocessing.width;
        if (!random.chance(recipe_.pair_chance))
            return augmented(i, width, recipe_.augment, random);
        BoxAugmentOptions cropping = recipe_.augment;
        cropping.largest = 1;  // no grey between the neighbours
        const int left = static_cast<int>(width * random.uniform(0.35, 0.65));
        const int other = random.below(size());
        return side_by_side(augmented(i, left, cropping, random.stream(0)),
                            augmented(other, width - left, cropping, random.stream(1)));
    }

    double learn(const std::vector<Sample>& batch, int step, const Random& /*random*/) {
        const Preprocessing& steps = model_.preprocessing;
        Tensor<float> x({static_cast<int>(batch.size()), steps.height, steps.width, 3});
        std::vector<std::vector<Truth>> truths;
        for (const Sample& sample : batch) {
            normalise(sample.picture, steps, x, static_cast<int>(truths.size()));
            truths.push_back(sample.objects);
        }
        keep_statistics_fresh(network_.norms(), step);

        typename SSDLite<Path>::Saved saved;
        MultiboxLoss<float>::Saved targets;
        const Predictions<float> predictions = network_.forward(x, saved);
        const float loss = loss_.forward(predictions, truths, targets);
        network_.backward(saved, loss_.backward(predictions, targets));
        return loss;
    }

    Figures start() { return validate(); }

    Figures validate() {
        copy_values(network_.tensors(), model_.network.tensors());
        return measure(model_);
    }

    /// Finding the objects counts as well as framing them. Ties go to the later model.
    bool is_better(const Figures& a, const Figures& b) const {
        return figure(a, "map") + figure(a, "map50") >= figure(b, "map") + figure(b, "map50");
    }

    void keep_as_best(const std::filesystem::path& output) {
        save_model(output, model_);
        best_ = latest_;
    }

    void recall_best(const std::filesystem::path& output) {
        const DetectorModel best = load_detector_model(output);
        if (best.labels != model_.labels || best.preprocessing != model_.preprocessing) {
            throw Error(to_utf8(output) + ": this is not the model that the run saved");
        }
        measure(best);
        best_ = latest_;
    }

    std::string report(const RunPlan& plan, const RunState& state) const {
        return html::detector_report(plan, state, best_, survey_, pictures_);
    }

private:
    BoxedImage augmented(int i, int width, const BoxAugmentOptions& options,
                         const Random& random) const {
        return augment({pictures_.training_picture(i), pictures_.train.examples[i].in_fractions()},
                       width, model_.preprocessing.height, options, random);
    }

    Figures measure(const DetectorModel& model) {
        const BasicDetector<RunPath> detector(model, RunOptions{.threads = 1});
        const BoxedPictures& data = pictures_.validation;
        Prefetch<std::vector<Detection>> answers(data.size(), threads_, 8, [&](int i) {
            const Image picture = pictures_.validation_picture(i);
            std::vector<Detection> found = detector.detect(picture, evaluation_rule);
            for (Detection& one : found) {
                one.box = one.box.scaled(data.examples[i].width / picture.width,
                                         data.examples[i].height / picture.height);
            }
            return found;
        });
        CocoEvaluator evaluator;
        latest_ = {{data.classes, {}, data.size(), pictures_.unreadable}, {}};
        for (int i = 0; i < data.size(); ++i) {
            monitor_.advance({"validating", i, data.size()});
            const BoxedExample& example = data.examples[i];
            std::vector<Detection> found = answers.next();
            evaluator.add(example.objects, found);
            latest_.outcomes.emplace_back(std::move(found), example.objects);
        }
        latest_.evaluation.coco = evaluator.result();
        return latest_.evaluation.figures();
    }

    DetectorModel model_;  // the one that was validated last
    DetectorRecipe recipe_;
    const DetectorPictures& pictures_;
    Survey survey_;
    Path path_;
    int threads_;
    Monitor monitor_;
    SSDLite<Path> network_;
    MultiboxLoss<float> loss_;
    BoxValidation latest_, best_;
};

}  // namespace glassnet
