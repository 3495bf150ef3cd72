#include "../boxes/box_options.hpp"
#include "../frame/terminal.hpp"
#include "../training/evaluation_text.hpp"
#include "../training/options.hpp"
#include "table.hpp"
#include "with_trainer.hpp"

namespace glassnet::cli {
namespace {

Head chosen_head(const std::string& name) {
    if (name == "softmax") return Head::softmax_layer;
    if (name == "neighbours" || name == "neighbors" || name == "knn")
        return Head::nearest_neighbours;
    throw UsageError("--head is softmax or neighbours, not " + name);
}

int run_teach(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const Head head = chosen_head(arguments.text("head"));
    const RunFiles files(checked_output(arguments));
    Console console(options.json);
    const DataSource source = open_data(from_utf8(arguments.operands[0]), console.monitor());
    SplitOptions split = split_options(arguments);
    const DataSource validation = open_data(split.validation, console.monitor());
    split.validation = validation.path();
    const TrainingData data = read_training_data(source.path(), split, console.monitor());
    const ClassifierModel start = load_classifier_model(start_model_file(options, files.model));
    expect_free(files);
    warn(data.describe());

    const Taught taught = with_trainer(
        options, console, [&](const auto& trainer) { return trainer.teach(start, data, head); });
    take_over(files, console.monitor(), [&](const auto& file) { save_model(file, taught.model); });

    if (options.json) {
        JsonValue line = {{"model", to_utf8(files.model)}, {"classes", taught.model.labels}};
        add_figures(line, taught.validation.figures());
        print(json_line(line));
    } else {
        const bool held_out = data.split == TrainingData::Split::held_out;
        print(evaluation_text(taught.validation) + "\nwrote " + printable(to_utf8(files.model)) +
              (held_out ? ", taught again with the held-out pictures too\n" : "\n"));
    }
    return 0;
}

}  // namespace

Command teach_command() {
    return {"teach",
            "DATA",
            "Teach a model your own classes in seconds, from a folder for each",
            "glassnet teach flowers -o flowers.safetensors",
            with_model_options(with_data_options(
                {{"head", "KIND", "softmax, or neighbours for a vote of the nearest five",
                  "softmax"}})),
            run_teach};
}

}  // namespace glassnet::cli
