#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "model_file.hpp"

namespace glassnet {

/// How a classifier gets from a fingerprint x to its scores. The last two are taught: handbook 7.
enum class Head {
    dense,               ///< softmax(b + W * x), with the network's own last layer
    softmax_layer,       ///< The same, after x is scaled to length 1.
    nearest_neighbours,  ///< A vote of the five most similar examples; W and b are unused.
};

inline constexpr std::array head_names = {"dense", "softmax_layer", "nearest_neighbours"};

/// What nearest neighbours remember.
struct StoredExamples {
    Tensor<float> fingerprints = {};  ///< [examples, features], each of length 1
    std::vector<int> labels = {};

    NamedTensors<float> tensors() { return {{"fingerprints", fingerprints}}; }

    void check(Head head, int classes, int features) const {
        if (head != Head::nearest_neighbours) return;
        expect_shape("tensor examples.fingerprints", fingerprints.shape,
                     {static_cast<int>(labels.size()), features});
        for (const int label : labels) {
            if (label < 0 || label >= classes) throw Error("an example's label is not a class");
        }
    }
};

inline void describe_head(Head head, const StoredExamples& examples, Metadata& metadata) {
    if (head != Head::dense) metadata["head"] = head_names.at(static_cast<std::size_t>(head));
    if (head != Head::nearest_neighbours) return;
    metadata["example_labels"] =
        json_array(examples.labels, [](int label) { return std::to_string(label); });
}

/// A file that names no head has the dense one.
inline Head read_head(const Safetensors& file) {
    if (!file.metadata.contains("head")) return Head::dense;
    for (std::size_t i = 0; i < head_names.size(); ++i) {
        if (file.metadata.at("head") == head_names[i]) return static_cast<Head>(i);
    }
    file.fail("its head, " + json_string(file.metadata.at("head")) +
              ", is none that this glassnet knows; update glassnet");
}

/// The labels, and room for the fingerprints.
inline StoredExamples read_examples(const Safetensors& file) {
    StoredExamples examples{Tensor<float>(file.shape("examples.fingerprints"))};
    read_metadata(file, "example_labels", [&](const Json& json) {
        for (const Json& label : json.array()) examples.labels.push_back(label.integer());
    });
    return examples;
}

}  // namespace glassnet
