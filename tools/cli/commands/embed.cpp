#include "../frame/json_lines.hpp"
#include "../frame/pictures.hpp"
#include "../frame/terminal.hpp"
#include "table.hpp"
#include "with_classifier.hpp"

namespace glassnet::cli {
namespace {

std::string embedding_as_text(const std::string& file, const std::vector<float>& embedding) {
    std::string text = printable(file);
    for (const float value : embedding) text += '\t' + JsonValue(value).dump();
    return text + "\n";
}

std::string embedding_as_json(const std::string& file, const std::vector<float>& embedding) {
    return json_line({{"file", file}, {"embedding", embedding}});
}

int run_embed(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const auto write = options.json ? embedding_as_json : embedding_as_text;
    const PictureList pictures = list_pictures(arguments.operands);
    if (pictures.files.empty()) return 1;

    const int threads = pictures.network_threads(options.threads);
    return with_classifier(options, threads, [&](const auto& classifier) {
        return answer_each(pictures, options.threads, [&](const auto& file, const Image& image) {
            return write(file.string(), classifier.embed(image));
        });
    });
}

}  // namespace

Command embed_command() {
    return {"embed",
            "PATH...",
            "Print each picture's fingerprint: the network's pooled features",
            "glassnet embed holiday/ --json > fingerprints.jsonl",
            with_model_options({}),
            run_embed};
}

}  // namespace glassnet::cli
