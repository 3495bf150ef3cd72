#pragma once

#include <string>
#include <utility>
#include <vector>

#include <glassnet/io/timm.hpp>

#include "../support/data.hpp"
#include "../support/tensors.hpp"

namespace glassnet::test {

inline std::string sample_photo(const std::string& name = "coffee.png") {
    return source_file("examples/photos/" + name).string();
}

/// A picture file of 40 x 32 pixels of noise.
inline std::string noise_picture(int seed) {
    std::string bytes = "P6 40 32 255\n";
    Random random(seed);
    for (int i = 0; i < 40 * 32 * 3; ++i) bytes += static_cast<char>(random.below(256));
    return bytes;
}

/// A narrow classifier of small pictures, with seeded weights.
inline ClassifierModel tiny_model(std::vector<std::string> labels = {"ant", "bee", "cow"}) {
    ClassifierModel model{MobileNetV2<>(static_cast<int>(labels.size()), {.width = 0.25}),
                          Preprocessing().with_size(32, 32), std::move(labels), "A test"};
    Random random(1);
    randomise(model.network.tensors(), random);
    return model;
}

/// That network's weights, with timm's names and shapes.
inline std::string tiny_timm_file() {
    ClassifierModel model = tiny_model();
    NamedTensors<float> tensors = model.network.tensors();
    const auto names = timm::tensor_names();
    for (NamedTensor<float>& tensor : tensors) {
        Shape& s = tensor.value->shape;
        if (s.rank == 4) {
            s = {s[0], s[3], s[1], s[2]};
        } else if (s.rank == 3) {
            s = {s[0], 1, s[1], s[2]};
        } else if (s.rank == 2 && tensor.name != "classifier.weight") {
            s = {s[0], s[1], 1, 1};
        }
        tensor.name = names.at(tensor.name);
    }
    return to_safetensors(tensors, {});
}

inline const std::string lfs_pointer =
    "version https://git-lfs.github.com/spec/v1\nsize 14184144\n";

}  // namespace glassnet::test
