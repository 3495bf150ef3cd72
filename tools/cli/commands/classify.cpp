#include "../frame/json_lines.hpp"
#include "../frame/pictures.hpp"
#include "../frame/terminal.hpp"
#include "table.hpp"
#include "with_classifier.hpp"

namespace glassnet::cli {
namespace {

std::string guesses_as_text(const std::string& file, const std::vector<Guess>& guesses) {
    std::string text = printable(file) + "\n";
    for (const Guess& guess : guesses) {
        text +=
            padded(decimals(100.0 * guess.score, 1), -7) + "%  " + printable(guess.label) + "\n";
    }
    return text;
}

std::string guesses_as_json(const std::string& file, const std::vector<Guess>& guesses) {
    JsonValue classes = JsonValue::array();
    for (const Guess& guess : guesses) {
        classes.push_back({{"index", guess.index}, {"label", guess.label}, {"score", guess.score}});
    }
    return json_line({{"file", file}, {"classes", classes}});
}

int run_classify(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const int top = arguments.integer("top", 1, 1'000'000);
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
        return answer_each(pictures, options.threads, [&](const auto& file, const Image& image) {
            return write(file.string(), classifier.classify(image, top));
        });
    });
}

}  // namespace

Command classify_command() {
    return {"classify",
            "PATH...",
            "Name what is in pictures, or in folders of them",
            "glassnet classify cat.jpg holiday/ --top 3",
            with_model_options({{"top", "K", "How many guesses to print for each picture", "5"}}),
            run_classify};
}

}  // namespace glassnet::cli
