#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "../models/sequential.hpp"
#include "model_file.hpp"

/// A `Sequential`'s file holds its tensors and the names of its layers. It cannot hold the code of
/// a layer of your own, so it loads into a network that the program has built in the same way.
namespace glassnet {

template <class Path>
void save_model(const std::filesystem::path& path, const Sequential<Path>& network) {
    std::string layers;
    for (int i = 0; i < network.size(); ++i) {
        layers += (i > 0 ? "," : "") + json_string(network.layer(i).name);
    }
    Metadata metadata = model_metadata("sequential");
    metadata["layers"] = "[" + layers + "]";
    save_weights(path, tensors_of(network), metadata);
}

/// Layers, names and shapes must all agree; the path and the number type need not. A network that
/// the file does not fit is left as it was.
template <class Path>
void load_model(const Safetensors& file, Sequential<Path>& network) {
    expect_architecture(file, "sequential");
    const std::vector<std::string> layers = read_metadata(file, "layers", [](const Json& json) {
        std::vector<std::string> names;
        for (const Json& name : json.array()) names.push_back(name.string());
        return names;
    });
    const int count = static_cast<int>(layers.size());
    for (int i = 0; i < (std::min)(count, network.size()); ++i) {
        if (layers[i] == network.layer(i).name) continue;
        file.fail("the network's " + network.where(i) + " is " + json_string(layers[i]) +
                  " in the file");
    }
    if (count != network.size()) {
        file.fail("the file has " + std::to_string(count) + " layers, but the network has " +
                  std::to_string(network.size()));
    }
    Sequential<Path> loaded = network;
    load_weights(file, loaded.tensors());
    copy_values(loaded.tensors(), network.tensors());
}

template <class Path>
void load_model(const std::filesystem::path& path, Sequential<Path>& network) {
    load_model(Safetensors::read(path), network);
}

}  // namespace glassnet
