#include <cstddef>
#include <optional>

#include "../boxes/box_options.hpp"
#include "../boxes/box_results.hpp"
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
            .freeze = arguments.has("freeze")
                          ? std::optional(given("freeze", 0, Backbone<>::part_count))
                          : std::nullopt,
            .flip = !arguments.has("no-flip"),
            .seed = split_options(arguments).seed,
            .resume = arguments.has("resume"),
            .cache_bytes = static_cast<std::size_t>(arguments.integer("cache", 0, 1 << 20)) << 20};
}

double width_option(const Arguments& arguments) {
    return arguments.has("width") ? arguments.number("width", 0.05, 8) : 1;
}

/// The model to start from, or nothing for random weights.
std::optional<Safetensors> start_weights(const Arguments& arguments, const ModelOptions& options,
                                         const std::filesystem::path& output) {
    if (arguments.has("model") ? options.model == "random" : arguments.has("width")) {
        warn("starting from random weights at width " + json_number(width_option(arguments)));
        return std::nullopt;
    }
    Safetensors file = Safetensors::read(start_model_file(options, output));
    if (arguments.has("width") && is_model_file(file)) {
        const double own = read_description(file).backbone.width;
        if (width_option(arguments) != own) {
            throw UsageError(
                options.model + " has width " + json_number(own) +
                "; leave out --width, or leave out --model to start from random weights");
        }
    }
    warn("fine-tuning " + options.model);
    return file;
}

int train_classifier(const DataSource& source, const Arguments& arguments,
                     const ModelOptions& options, const std::filesystem::path& output) {
    const TrainOptions recipe = train_options(arguments);
    Console console(options.json, {"top1", "mean_recall"});
    SplitOptions split = split_options(arguments);
    const DataSource validation = open_data(split.validation, console.monitor());
    split.validation = validation.path();
    const TrainingData data = read_training_data(source.path(), split, console.monitor());
    warn(data.describe());

    std::optional<ClassifierModel> start;
    if (const auto file = start_weights(arguments, options, output))
        start = load_classifier_model(*file);
    stop_cleanly_on_interrupt();
    return console.finish(with_trainer(options, console, [&](const auto& trainer) {
        return start ? trainer.train(std::move(*start), data, output, recipe)
                     : trainer.train_from_random(width_option(arguments), data, output, recipe);
    }));
}

int train_detector(const DataSource& source, const BoxLayout& layout, const Arguments& arguments,
                   const ModelOptions& options, const std::filesystem::path& output) {
    const TrainOptions recipe = train_options(arguments);
    Console console(options.json, {"map", "map50"});
    Monitor monitor = console.monitor();
    BoxDataSet set = read_boxes(source, layout, arguments, monitor);
    const DataSource other = open_data(split_options(arguments).validation, monitor);
    if (arguments.has("val")) {
        const std::optional<BoxLayout> own = find_box_layout(other.path());
        if (!own) throw Error(other.name() + ": found no boxes. " + detector_layouts);
        set.validation = read_boxes(other, *own, arguments, monitor).for_evaluation();
    }

    DetectorData data;
    monitor.epoch = [&, show = monitor.epoch](const EpochResult& result) {
        if (result.epoch == 0) {
            const std::filesystem::path samples = RunFiles(output).beside(samples_ending);
            write_samples(samples, data.train);
            warn("check that the boxes sit on their objects in " + to_utf8(samples));
        }
        show(result);
    };
    return console.finish(
        with_trainer<BasicDetectorTrainer>(options, monitor, [&](const auto& trainer) {
            data = trainer.prepare(std::move(set.train), std::move(set.validation),
                                   {unlabelled_rule(arguments), recipe.seed});
            const std::optional<Safetensors> start = start_weights(arguments, options, output);
            stop_cleanly_on_interrupt();
            if (!start)
                return trainer.train_from_random(width_option(arguments), data, output, recipe);
            return is_model_file(*start) && architecture_of(*start) == "ssdlite"
                       ? trainer.train(load_detector_model(*start), data, output, recipe)
                       : trainer.train(load_classifier_model(*start), data, output, recipe);
        }));
}

/// The data's layout says what kind of model is trained.
int run_train(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const std::filesystem::path output = checked_output(arguments);
    try {
        Console console(options.json);
        const DataSource source = open_data(from_utf8(arguments.operands[0]), console.monitor());
        const std::optional<BoxLayout> boxes = box_layout_of(source, arguments);
        return boxes ? train_detector(source, *boxes, arguments, options, output)
                     : train_classifier(source, arguments, options, output);
    } catch (const Stopped&) {
        warn("stopped before any step; nothing was changed");
        return 130;
    } catch (const Error& error) {
        rethrow_with_all_layouts(error);
    }
}

}  // namespace

Command train_command() {
    return {"train",
            "DATA",
            "Train a classifier or a detector on your own pictures",
            "glassnet train flowers -o flowers.safetensors",
            with_model_options(with_data_options(with_box_options({
                {"epochs", "N", "Passes over the data; the default suits its size"},
                {"batch", "N", "Pictures in a step; 16, 32 from random weights, 8 for boxes"},
                {"lr", "RATE", "The peak learning rate; the default suits the start"},
                {"size", "N", "The input's side in pixels; the default suits model and data"},
                {"width", "W", "Start from random weights, in a network of this width"},
                {"freeze", "N", "Keep the first N of the backbone's 19 parts as they are"},
                {"no-flip", "", "Never mirror a picture: for text, or left against right"},
                {"resume", "", "Go on from where the same command stopped"},
                {"cache", "MB", "Memory for decoded pictures; the rest go to disk", "256"},
            }))),
            run_train};
}

}  // namespace glassnet::cli
