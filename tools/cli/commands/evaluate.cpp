#include "../frame/terminal.hpp"
#include "../training/evaluation_text.hpp"
#include "../weights/fetch.hpp"
#include "table.hpp"
#include "with_trainer.hpp"

namespace glassnet::cli {
namespace {

int evaluate_classifier(const std::filesystem::path& path, const ModelOptions& options) {
    Console console(options.json);
    const LabelledPictures data = read_evaluation_data(path, console.monitor());
    if (data.source != to_utf8(path)) warn("evaluating on " + data.source);
    const ClassifierModel model = load_classifier_model(resolve_model(options.model));
    const Evaluation evaluation = with_trainer(
        options, console, [&](const auto& trainer) { return trainer.evaluate(model, data); });

    JsonValue line;
    add_figures(line, evaluation.figures());
    print(options.json ? json_line(line) : evaluation_text(evaluation));
    return 0;
}

/// The data's layout says what kind of model is measured.
int run_evaluate(const Arguments& arguments) {
    return evaluate_classifier(from_utf8(arguments.operands[0]), ModelOptions(arguments));
}

}  // namespace

Command evaluate_command() {
    return {"evaluate",
            "DATA",
            "Measure a model on a folder per class, or on a list of files and labels",
            "glassnet evaluate flowers/val --model flowers.safetensors",
            with_model_options({}),
            run_evaluate};
}

}  // namespace glassnet::cli
