#include "convert.hpp"

#include <algorithm>
#include <utility>

#include <glassnet/io/model_file.hpp>

namespace glassnet::cli {
namespace {

std::vector<Format> known_formats() { return {timm_format()}; }

constexpr const char* what_convert_reads =
    "convert reads timm's MobileNetV2: its model.safetensors, or the folder that holds it";

/// A file in a known format.
struct Recognised {
    Format format;
    std::string file, content;
};

/// Throws the reason why no format wants a file.
[[noreturn]] void explain_refusal(const std::string& name, std::string_view content) {
    naming_errors(name, [&] { expect_real_file(content); });
    const std::string kind = kind_of_file(content);
    if (kind == "a safetensors file" && is_model_file(Safetensors::view(content, name))) {
        throw Error(name + ": this is a glassnet model already; give it to --model as it is");
    }
    const std::string what = kind.empty() ? "no checkpoint that glassnet knows" : kind;
    throw Error(name + ": this is " + what +
                (kind == "a safetensors file" ? " of another network; " : "; ") +
                what_convert_reads);
}

Recognised find_model_file(const Checkpoint& checkpoint) {
    std::vector<Recognised> found;
    std::string reasons;
    for (const std::string& file : checkpoint.candidates) {
        std::string content = checkpoint.read(file).value_or("");
        const std::string name = checkpoint.path_of(file);
        try {
            const std::vector<Format> formats = known_formats();
            const auto format = std::find_if(formats.begin(), formats.end(), [&](const Format& f) {
                return f.recognises(content);
            });
            if (format == formats.end()) explain_refusal(name, content);
            found.push_back({*format, file, std::move(content)});
        } catch (const Error& error) {
            if (checkpoint.candidates.size() == 1) throw;
            // A folder's notes and settings need no explanation; weights that went wrong do.
            if (file.ends_with(".safetensors")) reasons += std::string("\n") + error.what();
        }
        if (found.size() > 1) {
            throw Error(checkpoint.folder.string() + ": both " + found[0].file + " and " +
                        found[1].file + " are checkpoints; name the one to convert");
        }
    }
    if (!found.empty()) return std::move(found.front());
    throw Error(checkpoint.folder.string() + ": there is no checkpoint to convert in it" +
                (reasons.empty() ? std::string("; ") + what_convert_reads : reasons));
}

}  // namespace

std::vector<std::string> Hints::labels_for(int classes, std::vector<std::string> stated) const {
    if (labels) return *labels;
    if (classes == 0 || !stated.empty()) return stated;
    if (like && std::cmp_equal(like->labels.size(), classes)) return like->labels;
    throw Error("the checkpoint does not name its " + std::to_string(classes) +
                " classes; give --labels FILE, with one name a line" +
                (like ? "" : ", or --like NAME if they are those of " + catalogue_names()));
}

Preprocessing Hints::preprocessing_for(const std::optional<Preprocessing>& stated) const {
    if (stated) return *stated;
    if (like && like->preprocessing) return *like->preprocessing;
    throw Error(
        "the checkpoint does not say how its pictures are prepared; put its config.json "
        "beside it, or give --like NAME if it is as for " +
        catalogue_names());
}

void convert_checkpoint(const Checkpoint& checkpoint, Hints hints,
                        const std::filesystem::path& output) {
    const Recognised model = find_model_file(checkpoint);
    if (hints.origin.empty()) {
        const CatalogueEntry* published = entry_with_content(model.content);
        if (published && !hints.like) hints.like = published;
        hints.origin = published ? published->origin() : "Converted from " + model.file;
    }
    model.format.convert(checkpoint, model.file, model.content, hints, output);
}

}  // namespace glassnet::cli
