#include "convert.hpp"

#include <algorithm>
#include <utility>

#include <glassnet/io/model_file.hpp>
#include <glassnet/io/picture_files.hpp>

#include "../graphs/tensorflow/label_map.hpp"
#include "keras_and_tflite.hpp"

namespace glassnet::cli {
namespace {

std::vector<Format> known_formats() {
    return {safetensors_format(), pth_format(), frozen_graph_format(), tfjs_format(),
            onnx_format()};
}

constexpr const char* what_convert_reads =
    "convert reads a state dict of timm, torchvision or transformers (.safetensors, .pth or .bin), "
    "an ONNX file, a frozen TensorFlow graph (not a SavedModel or a "
    "checkpoint) and a TensorFlow.js model.json, or a folder or an archive that holds one";

/// A file in a known format.
struct Recognised {
    Format format;
    std::string file, content;
};

/// Throws the reason why no format wants a file.
[[noreturn]] void explain_refusal(const std::string& name, std::string_view content) {
    naming_errors(name, [&] {
        expect_real_file(content);
        refuse_keras_and_tflite(content);
    });
    const std::string kind = kind_of_file(content);
    if (kind == "a safetensors file" && is_model_file(Safetensors::view(content, name))) {
        throw Error(name + ": this is a glassnet model already; give it to --model as it is");
    }
    const std::string what = kind.empty() ? "no checkpoint that glassnet knows" : kind;
    throw Error(name + ": this is " + what +
                (kind == "a safetensors file" ? " of another network; " : "; ") +
                what_convert_reads);
}

bool is_named_as_weights(const std::string& file) {
    const std::string name = lower_case(file);
    const auto endings = {".safetensors", ".pth",   ".pt",     ".ckpt", "model.bin",
                          ".h5",          ".keras", ".tflite", ".onnx"};
    return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

/// A copy from the Hugging Face hub often has the same weights twice. As for timm and transformers
/// themselves, the safetensors file is the one that counts.
bool is_second_copy(const Checkpoint& checkpoint, const std::string& file) {
    const std::string folder = file.substr(0, file.rfind('/') + 1);
    const std::vector<std::string>& all = checkpoint.candidates;
    return file == folder + "pytorch_model.bin" &&
           std::ranges::find(all, folder + "model.safetensors") != all.end();
}

Recognised find_model_file(const Checkpoint& checkpoint) {
    std::vector<Recognised> found;
    std::string reasons;
    for (const std::string& file : checkpoint.candidates) {
        if (is_second_copy(checkpoint, file)) continue;
        std::string content = checkpoint.read(file).value_or("");
        const std::string name = checkpoint.path_of(file);
        try {
            const std::vector<Format> formats = known_formats();
            const auto format = std::find_if(formats.begin(), formats.end(), [&](const Format& f) {
                return naming_errors(name, [&] { return f.recognises(content); });
            });
            if (format == formats.end()) explain_refusal(name, content);
            found.push_back({*format, file, std::move(content)});
        } catch (const Error& error) {
            if (checkpoint.candidates.size() == 1) throw;
            // A folder's notes and settings need no explanation; weights that went wrong do.
            if (is_named_as_weights(file)) reasons += std::string("\n") + error.what();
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

/// Whether every file that the entry needs is there, as it was published.
bool is_as_published(const Checkpoint& checkpoint, const CatalogueEntry& entry) {
    return std::all_of(entry.files.begin() + 1, entry.files.end(), [&](const PublishedFile& file) {
        return file.optional || file.matches(checkpoint.read(file.name).value_or(""));
    });
}

}  // namespace

void Hints::read_labels_from(const std::filesystem::path& file) {
    const std::string text = read_file(file, 20'000'000);
    labels_have_ids = tensorflow::is_label_map(text);
    labels = naming_errors(file.string(), [&] {
        if (!text.empty()) expect_real_file(text);
        return labels_have_ids ? tensorflow::parse_label_map(text) : parse_labels(text);
    });
}

std::vector<std::string> Hints::labels_for(int classes, std::vector<std::string> stated) const {
    if (labels) return *labels;
    if (classes == 0 || !stated.empty()) return stated;
    if (like && std::cmp_equal(like->labels.size(), classes)) return like->labels;
    throw Error("the checkpoint does not name its " + std::to_string(classes) +
                (classes == 1 ? " class" : " classes") +
                "; give --labels FILE, with one name a line or a label map" +
                (like || classes != 1000
                     ? ""
                     : ", or a --like NAME, such as mobilenet_v2, if they are ImageNet's") +
                (like || classes != 90 ? "" : ", or --like ssdlite_coco if they are COCO's"));
}

std::vector<std::string> Hints::labels_for_outputs(int outputs,
                                                   std::vector<std::string> stated) const {
    if (outputs == 1 && (!labels || labels->size() != 2)) {
        throw Error(
            "its one output tells two classes apart; give --labels FILE with two names, the one "
            "for a low output first");
    }
    const bool own_1001 = like && like->labels.size() == 1001;
    std::vector<std::string> names =
        labels_for(outputs == 1001 && !own_1001 ? 1000 : outputs, std::move(stated));
    if (outputs == 1001 && names.size() == 1001 && names_no_class(names.front()))
        names.erase(names.begin());
    return names;
}

int class_count(int outputs, const std::vector<std::string>& labels) {
    if (outputs == 1) return 2;
    return outputs == 1001 && labels.size() != 1001 ? 1000 : outputs;
}

bool names_no_class(const std::string& label) {
    const std::string word(label_lines::trimmed(lower_case(label), "_"));
    return word == "background" || word == "dummy" || word == "???" || word == "n/a";
}

void convert_checkpoint(const Checkpoint& checkpoint, Hints hints,
                        const std::filesystem::path& output) {
    const Recognised model = find_model_file(checkpoint);
    if (!hints.key.empty() && !model.format.has_keys) {
        throw Error(checkpoint.path_of(model.file) +
                    ": a graph is converted whole; --key is for PyTorch's files");
    }
    if (hints.origin.empty()) {
        const CatalogueEntry* published =
            checkpoint.published ? checkpoint.published : entry_with_content(model.content);
        if (published && !hints.like) hints.like = published;
        const bool whole = published && is_as_published(checkpoint, *published);
        hints.origin = whole ? published->origin() : "Converted from " + model.file;
    }
    model.format.convert(checkpoint, model.file, model.content, hints, output);
}

}  // namespace glassnet::cli
