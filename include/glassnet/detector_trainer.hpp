#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "io/image_check.hpp"
#include "learn/boxes/detector_task.hpp"
#include "learn/boxes/fit_boxes.hpp"
#include "learn/run/trainer_base.hpp"
#include "learn/run/training_loop.hpp"

namespace glassnet {

struct PrepareOptions {
    Unlabelled unlabelled = Unlabelled::ask;
    std::uint64_t seed = 0;  ///< Chooses the pictures that are held out.
};

/// Pictures with boxes in, a detector out. docs/detector-training.md has the details.
///
///   BoxedPictures frames{"my frames", {"ball"}};
///   frames.examples.push_back({"frames/1.jpg", "1.jpg", {{.id = 1, .box = {40, 25, 60, 60}}}});
///   ...
///   DetectorTrainer trainer(read_image);
///   trainer.train(load_classifier_model("mobilenet_v2.safetensors"), trainer.prepare(frames),
///                 "ball.safetensors");
///
/// Networks learn on `LearnPath` and answer on `RunPath`.
template <class LearnPath, class RunPath>
class BasicDetectorTrainer : public TrainerBase<LearnPath> {
    using Base = TrainerBase<LearnPath>;
    using Base::read_, Base::threads_, Base::monitor_, Base::path_;

public:
    using Base::Base;

    /// Finds a picture's size and orientation without decoding it. Where it throws an `Error`, the
    /// picture is decoded, and taken to be stored upright.
    std::function<ImageHeader(const std::filesystem::path&)> inspect =
        [](const std::filesystem::path& file) { return inspect_image(read_file(file)); };

    /// Measures a model as the COCO benchmark does. Classes are matched with the model's by name.
    BoxEvaluation evaluate(const DetectorModel& model, BoxedPictures data) const {
        data = fitted(with_classes(std::move(data), model.labels, "the model", monitor_));
        expect_objects(data);
        note_doubts(data.doubts, monitor_);

        const BasicDetector<RunPath> detector(model, Base::for_many_pictures());
        PictureReader reader(read_, threads_, monitor_, data.size());
        CocoEvaluator evaluator;
        reader.for_each(
            data.examples,
            [&](int, const Image& picture) { return detector.detect(picture, evaluation_rule); },
            [&](int i, std::vector<Detection> found) {
                evaluator.add(data.examples[i].objects, std::move(found));
            });
        return {model.labels, evaluator.result(), data.size() - reader.unreadable(),
                reader.unreadable()};
    }

    /// Checks the boxes against their pictures. Without `validation`, a share is held out.
    DetectorData prepare(BoxedPictures train, BoxedPictures validation = {},
                         const PrepareOptions& options = {}) const {
        expect_objects(train);
        settle_unlabelled(train, options.unlabelled);
        settle_unlabelled(validation, options.unlabelled);
        train = fitted(std::move(train));
        validation = fitted(std::move(validation));
        return split_for_training(std::move(train), std::move(validation), options.seed, monitor_);
    }

    /// Trains a new detector on a classifier's backbone. The best model goes to `output`, with a
    /// checkpoint and a report beside it.
    RunResult train(const ClassifierModel& start, const DetectorData& data,
                    const std::filesystem::path& output, const TrainOptions& options = {}) const {
        return run(detector_for(data.train, start, options), DetectorStart::backbone, data, output,
                   options);
    }

    /// The same from a detector, whatever its classes.
    RunResult train(DetectorModel start, const DetectorData& data,
                    const std::filesystem::path& output, const TrainOptions& options = {}) const {
        return run(detector_for(data.train, std::move(start), options), DetectorStart::detector,
                   data, output, options);
    }

    /// The same from random weights, for a network of this width.
    RunResult train_from_random(double width, const DetectorData& data,
                                const std::filesystem::path& output,
                                const TrainOptions& options = {}) const {
        ClassifierModel start{MobileNetV2<>(0, {.width = width}), {}, {}, "random weights"};
        initialise(start.network.backbone.tensors(), Random(options.seed).stream(0).stream(0));
        return run(detector_for(data.train, start, options), DetectorStart::nothing, data, output,
                   options);
    }

private:
    RunResult run(DetectorModel model, DetectorStart start, const DetectorData& data,
                  const std::filesystem::path& output, const TrainOptions& options) const {
        Base::expect_fp32();
        const DetectorRecipe recipe(start, data.train, options);
        model.preprocessing.resize = Resize::pillow_bilinear;  // as augmentation resizes
        model.origin = "trained by glassnet on " + counted(model.labels.size(), "class") +
                       " of object, starting from: " + model.origin;
        const RunPlan plan = plan_detector_run(model, recipe, data.train.size(), output, options);
        will_resume(plan);  // so that a run that cannot start says so at once

        const Preprocessing steps = model.preprocessing;
        Survey survey(data, model.anchors(), steps.width, steps.height);
        survey.tell(monitor_);
        PictureCache cache(options.cache_bytes, plan.files.cache);
        const DetectorPictures pictures(data, steps, cache, read_, threads_, monitor_);
        DetectorTask<LearnPath, RunPath> task(std::move(model), recipe, pictures, std::move(survey),
                                              path_, threads_, monitor_);
        return TrainingLoop(task, plan, threads_, monitor_).run();
    }

    BoxedPictures fitted(BoxedPictures data) const {
        std::vector<ImageHeader> headers;
        Prefetch<ImageHeader> ahead(data.size(), threads_, 64,
                                    [&](int i) { return header_of(data.examples[i].file); });
        for (int i = 0; i < data.size(); ++i) {
            headers.push_back(ahead.next());
            monitor_.advance({"checking", i + 1, data.size()});
        }
        return fit_boxes(std::move(data), headers);
    }

    /// 0 x 0 if it is unreadable.
    ImageHeader header_of(const std::filesystem::path& file) const {
        try {
            return inspect(file);
        } catch (const Error&) {
            try {
                const Image picture = read_(file);
                return {picture.width, picture.height};
            } catch (const Error&) {
                return {};
            }
        }
    }
};

/// The textbook's loops, for reading and stepping through. glassnet.hpp has the fast one.
using PlainDetectorTrainer = BasicDetectorTrainer<Plain<float>, Plain<float>>;

}  // namespace glassnet
