#include <cstddef>
#include <optional>

#include "../frame/terminal.hpp"
#include "../training/options.hpp"
#include "table.hpp"
#include "with_trainer.hpp"

namespace glassnet::cli {
namespace {

TrainOptions train_options(const Arguments& arguments) {
    const auto given = [&](const std::string& name, int lowest, int highest) {
        return arguments.has(name) ? arguments.integer(name, lowest, highest) : 0;
    };
    return {.epochs = given("epochs", 1, 10'000),
            .batch = given("batch", 1, 4096),
            .rate = arguments.has("lr") ? arguments.number("lr", 1e-12, 1e38) : 0,
            .size = given("size", 8, 2048),
            .freeze = given("freeze", 0, Backbone<>::part_count),
            .flip = !arguments.has("no-flip"),
            .seed = split_options(arguments).seed,
            .resume = arguments.has("resume"),
            .cache_bytes = static_cast<std::size_t>(arguments.integer("cache", 0, 1 << 20)) << 20};
}

int train_classifier(const Arguments& arguments, const ModelOptions& options,
                     const std::filesystem::path& output) {
    const TrainOptions recipe = train_options(arguments);
    const double width = arguments.has("width") ? arguments.number("width", 0.05, 8) : 1;
    Console console(options.json, {"top1", "mean_recall"});
    const TrainingData data = read_training_data(from_utf8(arguments.operands[0]),
                                                 split_options(arguments), console.monitor());

    std::optional<ClassifierModel> start;
    if (arguments.has("model") ? options.model != "random" : !arguments.has("width")) {
        start = load_classifier_model(start_model_file(options, output));
        const double own = start->network.backbone.config.width;
        if (arguments.has("width") && width != own) {
            throw UsageError(
                options.model + " has width " + json_number(own) +
                "; leave out --width, or leave out --model to start from random weights");
        }
    }
    warn(data.describe());
    warn(start ? "fine-tuning " + options.model
               : "starting from random weights at width " + json_number(width));

    stop_cleanly_on_interrupt();
    return console.finish(with_trainer(options, console, [&](const auto& trainer) {
        return start ? trainer.train(std::move(*start), data, output, recipe)
                     : trainer.train_from_random(width, data, output, recipe);
    }));
}

/// The data's layout says what kind of model is trained.
int run_train(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const std::filesystem::path output = checked_output(arguments);
    try {
        return train_classifier(arguments, options, output);
    } catch (const Stopped&) {
        warn("stopped before any step; nothing was changed");
        return 130;
    }
}

}  // namespace

Command train_command() {
    return {"train",
            "DATA",
            "Fine-tune a model on your own pictures, or train one from random weights",
            "glassnet train flowers -o flowers.safetensors",
            with_model_options(with_data_options({
                {"epochs", "N", "Passes over the data; the default suits its size"},
                {"batch", "N", "Pictures in a step; 16, or 32 from random weights"},
                {"lr", "RATE", "The peak learning rate; the default suits the start"},
                {"size", "N", "The input's side in pixels; the default is the model's"},
                {"width", "W", "Start from random weights, in a network of this width"},
                {"freeze", "N", "Keep the first N of the backbone's 19 parts as they are"},
                {"no-flip", "", "Never mirror a picture: for text, or left against right"},
                {"resume", "", "Go on from where the same command stopped"},
                {"cache", "MB", "Memory for decoded pictures; the rest go to disk", "256"},
            })),
            run_train};
}

}  // namespace glassnet::cli
