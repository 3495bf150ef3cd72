#include "../boxes/box_options.hpp"
#include "../boxes/box_results.hpp"
#include "../frame/terminal.hpp"
#include "../training/calibration.hpp"
#include "../training/evaluation_text.hpp"
#include "../weights/fetch.hpp"
#include "table.hpp"
#include "with_detector.hpp"
#include "with_trainer.hpp"

namespace glassnet::cli {
namespace {

/// The data has said which kind of model is measured. Refuses the `other` kind, and says `why`.
Safetensors read_unless(const std::filesystem::path& model, const std::string& other,
                        const std::string& why) {
    Safetensors file = Safetensors::read(model);
    if (is_model_file(file) && architecture_of(file) == other) throw Error(why);
    return file;
}

int evaluate_classifier(const std::filesystem::path& path, const Arguments& arguments) {
    const ModelOptions options(arguments);
    Console console(options.json);
    const LabelledPictures data = read_evaluation_data(path, console.monitor());
    if (data.source != to_utf8(path)) warn("evaluating on " + data.source);
    const std::filesystem::path model_file = resolve_model(options.model);
    CalibrationReport calibration(arguments, model_file);
    const ClassifierModel model = load_classifier_model(read_unless(
        model_file, "ssdlite",
        options.model + " is a detector, but no boxes were found in " + arguments.operands[0] +
            ". Give data with boxes, or a classifier as --model. " + detector_layouts));
    const Evaluation evaluation = with_trainer(options, console, [&](const auto& trainer) {
        return trainer.evaluate(model, data, calibration.needs_logits());
    });
    calibration.make(model, evaluation);

    JsonValue line;
    add_figures(line, evaluation.figures());
    add_figures(line, calibration.figures);
    print(options.json ? json_line(line) : evaluation_text(evaluation) + calibration.text);
    return 0;
}

int evaluate_detector(const DataSource& source, const BoxLayout& layout,
                      const Arguments& arguments) {
    if (arguments.has("diagram") || arguments.has("calibrate")) {
        throw UsageError("--diagram and --calibrate are for classifiers, and this data has boxes");
    }
    const ModelOptions options(arguments);
    Console console(options.json);
    const Monitor monitor = console.monitor();
    BoxedPictures data = read_boxes(source, layout, arguments, monitor).for_evaluation();
    if (data.source != source.name()) warn("evaluating on " + data.source);
    if (arguments.has("unlabelled")) settle_unlabelled(data, unlabelled_rule(arguments));
    if (const PicturesWithoutBoxes bare(data); bare.missing > 0) {
        warn(bare.text() + "; they count as background");
    }
    const DetectorModel model = load_detector_model(read_unless(
        resolve_model(arguments.has("model") ? options.model : default_detector), "mobilenet_v2",
        options.model + " is a classifier, but " + source.name() +
            " has boxes. Give a detector as --model, or a folder for each class as the data"));
    const BoxEvaluation evaluation = with_trainer<BasicDetectorTrainer>(
        options, monitor,
        [&](const auto& trainer) { return trainer.evaluate(model, std::move(data)); });
    print(options.json ? json_line(box_evaluation_json(evaluation))
                       : box_evaluation_text(evaluation));
    return 0;
}

/// The data's layout says what kind of model is measured.
int run_evaluate(const Arguments& arguments) {
    const ModelOptions options(arguments);
    Console console(options.json);
    const DataSource source = open_data(from_utf8(arguments.operands[0]), console.monitor());
    if (const std::optional<BoxLayout> boxes = box_layout_of(source, arguments)) {
        return evaluate_detector(source, *boxes, arguments);
    }
    try {
        return evaluate_classifier(source.path(), arguments);
    } catch (const Error& error) {
        rethrow_with_all_layouts(error);
    }
}

}  // namespace

Command evaluate_command() {
    return {"evaluate",
            "DATA",
            "Measure a classifier on labelled pictures, or a detector on pictures with boxes",
            "glassnet evaluate flowers/val --model flowers.safetensors",
            with_model_options(with_box_options(calibration_options())),
            run_evaluate};
}

}  // namespace glassnet::cli
