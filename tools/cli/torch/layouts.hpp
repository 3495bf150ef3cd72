#pragma once

#include <string>
#include <vector>

#include <glassnet/io/timm.hpp>

#include "saved_tensors.hpp"

namespace glassnet::cli::torch {

enum class Library { timm, torchvision, transformers };

/// A MobileNetV2 among a file's tensors.
struct Network {
    Library library;
    std::string backbone;  ///< What the names of its backbone's tensors begin with,
    std::string prefix;    ///< and those of all its tensors.
};

/// There may be several, such as the trained weights and their moving average.
std::vector<Network> find_networks(const SavedTensors& tensors);

/// One network's tensors, under the names that they have in the file.
struct StateDict {
    Library library;
    pytorch::Names names;
    std::string safetensors;
    std::vector<std::string> passed_over;  ///< What lay beside them, and may belong to them.
};

/// `key` is what the wanted network's names begin with. It may be empty if there is only one.
StateDict take_network(const SavedTensors& tensors, const std::string& key);

}  // namespace glassnet::cli::torch
