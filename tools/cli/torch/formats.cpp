// How `convert` gets from a state dict, in either of PyTorch's containers, to a model file.

#include <algorithm>
#include <numeric>

#include "../frame/terminal.hpp"
#include "../weights/convert.hpp"
#include "configs.hpp"
#include "layouts.hpp"
#include "pth_file.hpp"

namespace glassnet::cli {
namespace torch {
namespace {

using Notes = std::vector<std::string>;

SavedTensors tensors_in(const Safetensors& file) {
    SavedTensors tensors;
    for (const auto& [name, entry] : file.entries) {
        const double count =
            std::accumulate(entry.shape.begin(), entry.shape.end(), 1.0, std::multiplies());
        tensors[name] = {static_cast<int>(entry.shape.size()), count,
                         entry.type.starts_with('F') || entry.type == "BF16", &file,
                         [&file, key = name] { return file.tensor(key); }};
    }
    return tensors;
}

/// What the library's files beside the weights say.
Stated read_configs(const Checkpoint& checkpoint, const std::string& file, Library library,
                    int outputs) {
    const auto with_json = [&](const char* name, const auto& read) {
        const std::string beside = file.substr(0, file.rfind('/') + 1) + name;
        const std::optional<std::string> text = checkpoint.read(beside);
        if (text) naming_errors(checkpoint.path_of(beside), [&] { read(parse_settings(*text)); });
    };
    Stated stated;
    if (library == Library::timm) {
        with_json("config.json",
                  [&](const Json& json) { stated = read_timm_config(json, outputs); });
    } else if (library == Library::transformers) {
        with_json("config.json",
                  [&](const Json& json) { stated = read_transformers_config(json, outputs); });
        with_json("preprocessor_config.json",
                  [&](const Json& json) { stated.preprocessing = read_image_processor(json); });
    }
    return stated;
}

Preprocessing settle_preprocessing(Library library, const Stated& stated, const Hints& hints) {
    if (stated.preprocessing) return *stated.preprocessing;
    if (hints.like && hints.like->preprocessing) return *hints.like->preprocessing;
    const char* way =
        "put its config.json beside it, or give --like mobilenet_v2 for timm's usual way";
    if (library == Library::torchvision) {
        way =
            "give --like mobilenet_v2_torchvision_v1 for Resize(256), CenterCrop(224) and "
            "ImageNet's mean and deviation, or --like mobilenet_v2_torchvision for the same with "
            "Resize(232)";
    } else if (library == Library::transformers) {
        way =
            "put its preprocessor_config.json beside it, or give --like mobilenet_v2_transformers "
            "for transformers' usual way";
    }
    throw Error(std::string("the checkpoint does not say how its pictures are prepared; ") + way +
                ". --like also takes a model file, or a JSON file with your own steps");
}

/// torchvision has one way to pad. timm has that one unless asked, and transformers TensorFlow's.
Numerics settle_numerics(Library library, const Stated& stated, const Hints& hints, Notes& notes) {
    if (stated.numerics) return *stated.numerics;
    if (library == Library::torchvision) return {};
    const Numerics like =
        hints.like ? Numerics{hints.like->padding, hints.like->epsilon} : Numerics();
    if (library == Library::transformers && like == Numerics()) {
        throw Error(
            "the checkpoint does not say how its network pads; put its config.json beside it, or "
            "give --like mobilenet_v2_transformers for transformers' usual way");
    }
    if (library == Library::timm && like != Numerics()) {
        // A catalogue entry may have been named for its range of pixels alone.
        if (find_entry(hints.like->name)) {
            throw Error(hints.like->name +
                        " pads as TensorFlow does, which timm does only if asked. If these weights "
                        "were exported from it, give --like its model file, which `glassnet fetch` "
                        "names; otherwise give --like a JSON file with your own steps");
        }
        notes.push_back("the padding and the epsilon are those of " + hints.like->name +
                        ", not timm's defaults");
    }
    return like;
}

/// Drops outputs from the front, or puts zeros there.
void fit_classifier(Dense<float>& dense, int classes) {
    const int outputs = dense.bias.value.size(), kept = std::min(classes, outputs);
    const int features = dense.weight.value.channels();
    Dense<float> fitted(features, classes);
    std::copy_n(dense.weight.value.values.rbegin(), kept * features,
                fitted.weight.value.values.rbegin());
    std::copy_n(dense.bias.value.values.rbegin(), kept, fitted.bias.value.values.rbegin());
    dense = std::move(fitted);
}

void convert_tensors(const Checkpoint& checkpoint, const std::string& file,
                     const SavedTensors& tensors, const Hints& hints,
                     const std::filesystem::path& output) {
    const std::string name = checkpoint.path_of(file);
    const StateDict dict = naming_errors(name, [&] { return take_network(tensors, hints.key); });
    const Safetensors weights = Safetensors::view(dict.safetensors, name);
    BackboneConfig config = pytorch::find_width(weights, dict.names);
    if (dict.library == Library::transformers && config.scaled(32) == config.scaled(16)) {
        weights.fail(
            "at so small a width, MobileNetV2's first block has a shortcut, which transformers "
            "leaves out");
    }
    const std::string& dense = dict.names.at("classifier.weight");
    const int outputs = weights.contains(dense) ? weights.shape(dense)[0] : 0;
    if (outputs > 0) weights.expect(dense, {outputs, config.features()});
    const Stated stated = read_configs(checkpoint, file, dict.library, outputs);

    Notes notes;
    const ClassifierModel model = naming_errors(name, [&] {
        const Preprocessing steps = settle_preprocessing(dict.library, stated, hints);
        const Numerics numerics = settle_numerics(dict.library, stated, hints, notes);
        stored::expect_epsilon(numerics.epsilon);
        config.padding = numerics.padding;
        config.epsilon = numerics.epsilon;
        ClassifierModel made{MobileNetV2<>(outputs, config), steps, {}, hints.origin};
        pytorch::load_state_dict(weights, dict.names, made.network);
        made.labels = hints.labels_for_outputs(outputs, stated.labels);
        fit_classifier(made.network.classifier, class_count(outputs, made.labels));
        made.check();
        return made;
    });
    save_model(output, model);
    if (const std::size_t count = dict.passed_over.size(); count > 0) {
        notes.push_back("passed over, beside the network: tensor " +
                        printable(dict.passed_over.front()) +
                        (count > 1 ? " and " + std::to_string(count - 1) + " more" : ""));
    }
    for (const std::string& note : notes) warn(note);
}

bool safetensors_hold_network(std::string_view content) {
    try {
        return !find_networks(tensors_in(Safetensors::view(content))).empty();
    } catch (const Error&) {
        return false;
    }
}

void convert_safetensors(const Checkpoint& checkpoint, const std::string& file,
                         std::string_view content, const Hints& hints,
                         const std::filesystem::path& output) {
    const Safetensors weights = Safetensors::view(content, checkpoint.path_of(file));
    convert_tensors(checkpoint, file, tensors_in(weights), hints, output);
}

bool pth_holds_network(std::string_view content) {
    if (!is_pth_file(content)) return false;
    const PthFile pth(content);
    const SavedTensors tensors = pth.tensors();
    if (!find_networks(tensors).empty()) return true;
    pth.refuse_other_forms();
    throw Error("this PyTorch file holds no MobileNetV2 of torchvision, timm or transformers; " +
                (tensors.empty() ? "it has no state dict at all"
                                 : "its first tensor is " + tensors.begin()->first));
}

void convert_pth(const Checkpoint& checkpoint, const std::string& file, std::string_view content,
                 const Hints& hints, const std::filesystem::path& output) {
    const PthFile pth(content);
    convert_tensors(checkpoint, file, pth.tensors(), hints, output);
}

}  // namespace
}  // namespace torch

Format safetensors_format() {
    return {torch::safetensors_hold_network, torch::convert_safetensors, true};
}
Format pth_format() { return {torch::pth_holds_network, torch::convert_pth, true}; }

}  // namespace glassnet::cli
