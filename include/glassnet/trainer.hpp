#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "classifier.hpp"
#include "learn/classifier_task.hpp"
#include "learn/run/trainer_base.hpp"
#include "learn/run/training_loop.hpp"

namespace glassnet {

struct Taught {
    ClassifierModel model;
    Evaluation validation;
};

/// Labelled pictures in, a classifier out. docs/training.md has the details.
///
///   Trainer trainer(read_image);
///   const ClassifierModel start = load_classifier_model("mobilenet_v2.safetensors");
///   const TrainingData data = read_training_data("flowers");
///   save_model("taught.safetensors", trainer.teach(start, data).model);
///   trainer.train(start, data, "trained.safetensors");
///
/// Networks learn on `LearnPath` and answer on `RunPath`.
template <class LearnPath, class RunPath>
class BasicTrainer : public TrainerBase<LearnPath> {
    using Base = TrainerBase<LearnPath>;
    using Base::read_, Base::threads_, Base::monitor_, Base::path_;

public:
    using Base::Base;

    /// Measures a model. The data's classes are matched with the model's by name. Fitting a
    /// temperature needs `keep_logits`.
    Evaluation evaluate(const ClassifierModel& model, const LabelledPictures& data,
                        bool keep_logits = false) const {
        if (model.labels.empty()) {
            throw Error("this model is a feature extractor, without classes; teach it some first");
        }
        PictureReader reader(read_, threads_, monitor_, data.size());
        return measure(model, with_classes(data, model.labels, "the model"), reader, nullptr,
                       keep_logits);
    }

    /// Gives `start` a new head for the data's classes, and changes nothing else. Pictures that
    /// were held out join the examples once the head has been measured on them.
    Taught teach(const ClassifierModel& start, const TrainingData& data,
                 Head head = Head::softmax_layer) const {
        LabelledPictures examples{data.train.source, data.train.classes, {}}, readable = examples;
        const std::vector<bool> chosen = choose_examples(data.train);
        for (int i = 0; i < data.train.size(); ++i) {
            if (chosen[i]) examples.examples.push_back(data.train.examples[i]);
        }
        if (examples.size() < data.train.size()) {
            monitor_.note("teaching from " + std::to_string(examples.size()) +
                          " of the pictures, evenly spread; train uses them all");
        }

        PictureReader reader(read_, threads_, monitor_, examples.size() + data.validation.size());
        Lesson lesson;
        for_each_fingerprint(classifier_of(start), examples, reader,
                             [&](const Example& example, const std::vector<float>& fingerprint) {
                                 lesson.add(fingerprint, example.label);
                                 readable.examples.push_back(example);
                             });
        expect_every_class(readable);

        const bool held_out = data.split == TrainingData::Split::held_out;
        Taught taught{lesson.teach(start, examples.classes, head, path_, monitor_), {}};
        taught.validation =
            measure(taught.model, data.validation, reader, held_out ? &lesson : nullptr);
        if (held_out) taught.model = lesson.teach(start, examples.classes, head, path_, monitor_);
        taught.model.origin = origin("taught", start, data);
        return taught;
    }

    /// Fine-tunes `start`. The best model goes to `output`, with a checkpoint and a report beside
    /// it.
    RunResult train(ClassifierModel start, const TrainingData& data,
                    const std::filesystem::path& output, const TrainOptions& options = {}) const {
        return run(std::move(start), Start::pretrained, data, output, options);
    }

    /// The same from random weights, for a network of this width.
    RunResult train_from_random(double width, const TrainingData& data,
                                const std::filesystem::path& output,
                                const TrainOptions& options = {}) const {
        return run({MobileNetV2<>(0, {.width = width}), {}, {}, "random weights"}, Start::random,
                   data, output, options);
    }

private:
    using Classifier = BasicClassifier<RunPath>;

    Classifier classifier_of(const ClassifierModel& model) const {
        return Classifier(model, Base::for_many_pictures());
    }

    RunResult run(ClassifierModel model, Start start, const TrainingData& data,
                  const std::filesystem::path& output, const TrainOptions& options) const {
        Base::expect_fp32();
        if (options.size != 0) {
            model.preprocessing = model.preprocessing.with_size(options.size, options.size);
        }
        model.origin = origin("trained", model, data);
        const RunPlan plan = plan_classifier_run(model, start, data.train.size(), output, options);

        ClassifierPictures::Embed embed;
        if (!will_resume(plan) && start == Start::pretrained) {
            embed = [classifier = classifier_of(model)](const Image& picture) {
                return classifier.embed(picture);
            };
        }
        PictureCache cache(options.cache_bytes, plan.files.cache);
        ClassifierPictures pictures(data, model.preprocessing, cache, read_, threads_, monitor_,
                                    std::exchange(embed, nullptr));
        ClassifierTask<LearnPath, Classifier> task(std::move(model), start, pictures,
                                                   std::move(pictures.lesson), options, path_,
                                                   threads_, monitor_);
        return TrainingLoop(task, plan, threads_, monitor_).run();
    }

    template <class Use>
    static void for_each_fingerprint(const Classifier& classifier, const LabelledPictures& data,
                                     PictureReader& reader, const Use& use) {
        reader.for_each(
            data.examples, [&](int, const Image& picture) { return classifier.embed(picture); },
            [&](int i, const std::vector<float>& fingerprint) {
                use(data.examples[i], fingerprint);
            });
    }

    /// `lesson`, if given, gets the fingerprints too.
    Evaluation measure(const ClassifierModel& model, const LabelledPictures& data,
                       PictureReader& reader, Lesson* lesson, bool keep_logits = false) const {
        const Classifier classifier = classifier_of(model);
        Evaluation result{model.labels};
        for_each_fingerprint(
            classifier, data, reader,
            [&](const Example& example, const std::vector<float>& fingerprint) {
                result.examples.push_back(example);
                result.answers.push_back(judge(classifier.scores(fingerprint), example.label));
                if (keep_logits) result.logits.push_back(classifier.logits(fingerprint));
                if (lesson) lesson->add(fingerprint, example.label);
            });
        if (result.answers.empty()) throw Error(data.source + ": no picture to measure on");
        result.unreadable = reader.unreadable();
        return result;
    }

    static std::string origin(const std::string& how, const ClassifierModel& start,
                              const TrainingData& data) {
        return how + " by glassnet on " + counted(data.train.classes.size(), "class") +
               ", starting from: " + start.origin;
    }
};

/// The textbook's loops, for reading and stepping through. glassnet.hpp has the fast `Trainer`.
using PlainTrainer = BasicTrainer<Plain<float>, Plain<float>>;

}  // namespace glassnet
