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

/// What a taught model remembers: for nearest neighbours to vote, and to know an unfamiliar
/// picture.
struct StoredExamples {
    Tensor<float> fingerprints = {};  ///< [examples, features], each of length 1
    std::vector<int> labels = {};
    double familiar_from = 0;  ///< The similarity that a picture must have to one of them.

    /// A softmax layer can do without them.
    bool belong_to(Head head) const {
        return head == Head::nearest_neighbours || (head == Head::softmax_layer && !labels.empty());
    }

    NamedTensors<float> tensors() { return {{"fingerprints", fingerprints}}; }

    void check(Head head, int classes, int features) const {
        if (!belong_to(head)) return;
        if (!(0 <= familiar_from && familiar_from <= 1))
            throw Error("familiar_from must be from 0 to 1");
        expect_shape("tensor examples.fingerprints", fingerprints.shape,
                     {static_cast<int>(labels.size()), features});
        for (const int label : labels) {
            if (label < 0 || label >= classes) throw Error("an example's label is not a class");
        }
    }
};

inline void describe_head(Head head, const StoredExamples& examples, Metadata& metadata) {
    if (head != Head::dense) metadata["head"] = head_names.at(static_cast<std::size_t>(head));
    if (!examples.belong_to(head)) return;
    metadata["familiar_from"] = json_number(examples.familiar_from);
    metadata["example_labels"] =
        json_array(examples.labels, [](int label) { return std::to_string(label); });
}

inline double optional_number(const Safetensors& file, const std::string& key, double fallback) {
    if (!file.metadata.contains(key)) return fallback;
    return read_metadata(file, key, [](const Json& json) { return json.number(); });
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

/// What the metadata says about the examples: all but their fingerprints.
inline StoredExamples described_examples(const Safetensors& file) {
    StoredExamples examples;
    read_metadata(file, "example_labels", [&](const Json& json) {
        for (const Json& label : json.array()) examples.labels.push_back(label.integer());
    });
    examples.familiar_from = optional_number(file, "familiar_from", 0);
    return examples;
}

inline StoredExamples read_examples(const Safetensors& file, Head head) {
    const bool optional = head == Head::softmax_layer && !file.contains("examples.fingerprints");
    if (head == Head::dense || optional) return {};
    StoredExamples examples = described_examples(file);
    examples.fingerprints = file.tensor("examples.fingerprints");
    return examples;
}

}  // namespace glassnet
