#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "safetensors.hpp"
#include "safetensors_writer.hpp"

/// What every model file has, whatever its network: it is a safetensors file whose metadata names
/// the format, its version and the architecture, and whose weights are finite. See docs/formats.md.
namespace glassnet {

inline constexpr int model_format_version = 1;

inline Metadata model_metadata(const std::string& architecture) {
    return {{"format", "glassnet"},
            {"format_version", std::to_string(model_format_version)},
            {"architecture", architecture}};
}

inline bool is_model_file(const Safetensors& file) {
    return file.metadata.contains("format") && file.metadata.at("format") == "glassnet";
}

inline const std::string& metadata_text(const Safetensors& file, const std::string& key) {
    if (!file.metadata.contains(key)) file.fail("the metadata has no \"" + key + "\"");
    return file.metadata.at(key);
}

/// Parses one item of the metadata as JSON and hands it to `read`. Errors name the file and key.
template <class Read>
auto read_metadata(const Safetensors& file, const std::string& key, const Read& read) {
    const std::string& text = metadata_text(file, key);
    return naming_errors(file.name() + ": metadata \"" + key + "\"",
                         [&] { return read(parse_json(text)); });
}

/// Such as "mobilenet_v2". Refuses what is not a model file of a version that we know.
inline const std::string& architecture_of(const Safetensors& file) {
    const auto format = file.metadata.find("format");
    if (format != file.metadata.end() && format->second == "glassnet-checkpoint") {
        file.fail("this is a checkpoint, for `train --resume`; give the model file beside it");
    }
    if (!is_model_file(file)) {
        file.fail(
            "these are bare weights, without the labels and preprocessing of a glassnet model; "
            "convert them with `glassnet convert FILE -o NEW.safetensors`, or in C++ with "
            "glassnet::import_timm");
    }
    const int version =
        read_metadata(file, "format_version", [](const Json& json) { return json.integer(); });
    if (version < 1 || version > model_format_version) {
        file.fail("this model has format version " + std::to_string(version) +
                  ", but this glassnet "
                  "reads up to version " +
                  std::to_string(model_format_version) + "; update glassnet");
    }
    return metadata_text(file, "architecture");
}

inline void expect_architecture(const Safetensors& file, const std::string& wanted) {
    const std::string& found = architecture_of(file);
    if (found == wanted) return;
    std::string advice = "a newer glassnet may read it";
    if (found == "mobilenet_v2")
        advice = "it is a classifier: use `glassnet classify` or glassnet::Classifier";
    if (found == "ssdlite")
        advice = "it is a detector: use `glassnet detect` or glassnet::Detector";
    if (found == "sequential") advice = "load it into the Sequential that saved it";
    file.fail("this model is " + json_string(found) + ", not " + json_string(wanted) + "; " +
              advice);
}

/// Refuses numbers from which no answer can come.
template <class T>
void expect_sound(const NamedTensors<T>& tensors) {
    for (const NamedTensor<T>& tensor : tensors) {
        if (!all_finite(tensor.value->values)) {
            throw Error("tensor " + tensor.name +
                        " holds NaN or infinity: the training diverged, or "
                        "the file is damaged");
        }
        if (!tensor.name.ends_with("running_variance")) continue;
        for (const T value : tensor.value->values) {
            if (value < 0) throw Error("tensor " + tensor.name + " holds a negative variance");
        }
    }
}

/// Fills a network from a file that holds exactly its tensors.
template <class T>
void load_weights(const Safetensors& file, const NamedTensors<T>& tensors) {
    std::set<std::string> wanted;
    for (const NamedTensor<T>& tensor : tensors) {
        file.expect(tensor.name, tensor.value->shape);
        wanted.insert(tensor.name);
    }
    for (const auto& [name, entry] : file.entries) {
        if (!wanted.contains(name)) file.fail("tensor " + name + " has no place in this network");
    }
    file.load(tensors);
    naming_errors(file.name(), [&] { expect_sound(tensors); });
}

template <class T>
void save_weights(const std::filesystem::path& path, const NamedTensors<T>& tensors,
                  const Metadata& metadata) {
    naming_errors(to_utf8(path), [&] { expect_sound(tensors); });
    save_safetensors(path, tensors, metadata);
}

}  // namespace glassnet
