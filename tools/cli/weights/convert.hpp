#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalogue.hpp"
#include "checkpoint.hpp"

namespace glassnet::cli {

/// What the user says about a checkpoint. Nothing is guessed: what neither this nor the files
/// settle is an error.
struct Hints {
    std::optional<std::vector<std::string>> labels = {};  ///< These beat the files' own.
    const CatalogueEntry* like = nullptr;                 ///< This fills what the files leave out.
    std::string origin = {};                              ///< For the model file, if it is known.
    bool labels_have_ids = false;  ///< They come from a label map, which may leave ids out.
    std::string key = {};          ///< Which of a PyTorch file's networks is wanted.

    /// Reads `labels` from a list of names or from TensorFlow's label map.
    void read_labels_from(const std::filesystem::path& file);

    /// The names of a network's classes. `stated` are the checkpoint's own, if it has any.
    std::vector<std::string> labels_for(int classes, std::vector<std::string> stated = {}) const;

    /// The same for a classifier. Google's ImageNet networks have 1,001 outputs, of which the first
    /// stands for no class: it then gets no name, and is to be dropped.
    std::vector<std::string> labels_for_outputs(int outputs,
                                                std::vector<std::string> stated = {}) const;
};

/// A classifier's classes are its last outputs. One output z becomes two classes, since
/// softmax(0, z) = (1 - sigmoid(z), sigmoid(z)).
int class_count(int outputs, const std::vector<std::string>& labels);

/// What published lists of names call an output that is no class.
bool names_no_class(const std::string& label);

/// A form in which weights are published.
struct Format {
    /// Looks at a file's content, never at its name. It may throw why a file that is in this
    /// format holds nothing to convert.
    bool (*recognises)(std::string_view content);
    /// Converts that file, and any that it needs beside it, and writes a model file.
    void (*convert)(const Checkpoint& checkpoint, const std::string& file, std::string_view content,
                    const Hints& hints, const std::filesystem::path& output);
    bool has_keys = false;  ///< Whether a file may hold several networks to choose from.
};

Format safetensors_format();
Format pth_format();
Format frozen_graph_format();
Format tfjs_format();
Format onnx_format();

/// Finds the checkpoint's one file in a known format, and converts it. A file of the catalogue is
/// known by its checksum, and needs no hints.
void convert_checkpoint(const Checkpoint& checkpoint, Hints hints,
                        const std::filesystem::path& output);

}  // namespace glassnet::cli
