#include "../frame/json_lines.hpp"
#include "../frame/pictures.hpp"
#include "../frame/terminal.hpp"
#include "guess_json.hpp"
#include "table.hpp"
#include "with_classifier.hpp"

namespace glassnet::cli {
namespace {

std::string guesses_as_text(const std::string& file, const Opinion& opinion, bool may_doubt) {
    std::string text = printable(file) + "\n";
    if (may_doubt && opinion.unsure()) {
        text += opinion.doubt == Doubt::unfamiliar ? "  unsure: it is unlike all the examples\n"
                                                   : "  unsure: no score is high enough\n";
    }
    for (const Guess& guess : opinion.guesses) {
        text +=
            padded(decimals(100.0 * guess.score, 1), -7) + "%  " + printable(guess.label) + "\n";
    }
    return text;
}

std::string guesses_as_json(const std::string& file, const Opinion& opinion, bool may_doubt) {
    JsonValue classes = JsonValue::array();
    for (const Guess& guess : opinion.guesses) classes.push_back(guess_json(guess));
    JsonValue line = {{"file", file}, {"classes", classes}};
    if (may_doubt) line["unsure"] = opinion.unsure();
    if (may_doubt && opinion.unsure())
        line["doubt"] = opinion.doubt == Doubt::unfamiliar ? "unfamiliar" : "low_score";
    return json_line(line);
}

int run_classify(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const int top = arguments.integer("top", 1, 1'000'000);
    const auto min_score = static_cast<float>(arguments.number("unsure-below", 0, 1));
    const auto write = options.json ? guesses_as_json : guesses_as_text;
    const PictureList pictures = list_pictures(arguments.operands);
    if (pictures.files.empty()) return 1;

    const int threads = pictures.network_threads(options.threads);
    return with_classifier(options, threads, [&](const auto& classifier) {
        if (classifier.labels().empty()) {
            throw Error(options.model +
                        ": this model is a feature extractor, without classes; use "
                        "`glassnet embed`, or give it classes with `glassnet teach`");
        }
        const bool may_doubt = classifier.head() != Head::dense || arguments.has("unsure-below");
        return answer_each(pictures, options.threads, [&](const auto& file, const Image& image) {
            return write(file.string(), classifier.consider(image, top, min_score), may_doubt);
        });
    });
}

}  // namespace

Command classify_command() {
    return {
        "classify",
        "PATH...",
        "Name what is in pictures, or in folders of them",
        "glassnet classify cat.jpg holiday/ --top 3",
        with_model_options({{"top", "K", "How many guesses to print for each picture", "5"},
                            {"unsure-below", "S",
                             "The score below which a taught model is unsure; if given, any model",
                             decimals(sure_score, 1)}}),
        run_classify};
}

}  // namespace glassnet::cli
