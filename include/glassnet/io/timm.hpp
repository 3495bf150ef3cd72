#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "classifier_model.hpp"

/// From the weights that timm publishes for its MobileNetV2 to a model of ours. The numbers stay
/// as they are: only their names change, and the order of the first kernel's axes.
namespace glassnet {

/// What holds for any PyTorch library's MobileNetV2.
namespace pytorch {

/// Our name for each tensor, and that library's.
struct Names : std::map<std::string, std::string> {
    void add_block(const std::string& ours, const std::string& conv, const std::string& norm) {
        const std::string block = "backbone." + ours;
        emplace(block + ".conv.weight", conv + ".weight");
        emplace(block + ".norm.gamma", norm + ".weight");
        emplace(block + ".norm.beta", norm + ".bias");
        emplace(block + ".norm.running_mean", norm + ".running_mean");
        emplace(block + ".norm.running_variance", norm + ".running_var");
    }

    void add_classifier(const std::string& dense) {
        emplace("classifier.weight", dense + ".weight");
        emplace("classifier.bias", dense + ".bias");
    }

    const std::string& kernel(const std::string& ours) const {
        return at("backbone." + ours + ".conv.weight");
    }
};

/// The file does not state the width, so find one that gives its channel counts. Rounding makes
/// neighbouring widths build the same network; the roundest of them is taken.
inline BackboneConfig find_width(const Safetensors& file, const Names& names) {
    const auto fits = [&](const BackboneConfig& config) {
        int block = 0;
        for (const Stage& stage : mobilenet_v2_stages) {
            const std::string project = "blocks." + std::to_string(block) + ".project";
            if (file.shape(names.kernel(project))[0] != config.scaled(stage.channels)) return false;
            block += stage.blocks;
        }
        return file.shape(names.kernel("stem"))[0] == config.scaled(32) &&
               file.shape(names.kernel("last")) ==
                   Shape{config.features(), config.scaled(320), 1, 1};
    };
    for (const int step : {50, 10, 1}) {
        for (int thousandths = step; thousandths <= 8000; thousandths += step) {
            if (const BackboneConfig config{.width = thousandths / 1000.0}; fits(config))
                return config;
        }
    }
    file.fail("the channel counts, such as those of tensor " + names.kernel("last") +
              ", fit no MobileNetV2");
}

/// PyTorch keeps every kernel as [out, in, height, width].
inline Shape shape_of(const NamedTensor<float>& ours) {
    const Shape& s = ours.value->shape;
    if (s.rank == 2 && ours.name != "classifier.weight") return {s[0], s[1], 1, 1};  // pointwise
    if (s.rank == 3) return {s[0], 1, s[1], s[2]};                                   // depthwise
    if (s.rank == 4) return {s[0], s[3], s[1], s[2]};                                // the stem
    return s;
}

inline void copy_tensor(Tensor<float> from, Tensor<float>& to) {
    const Shape s = to.shape;
    if (s.rank < 4) {
        to.values = std::move(from.values);
        return;
    }
    for (int o = 0; o < s[0]; ++o)
        for (int u = 0; u < s[1]; ++u)
            for (int v = 0; v < s[2]; ++v)
                for (int i = 0; i < s[3]; ++i) to(o, u, v, i) = from(o, i, u, v);
}

/// Fills a network from a file that holds exactly its tensors.
inline void load_state_dict(const Safetensors& file, const Names& names, MobileNetV2<>& network) {
    std::set<std::string> used;
    for (const NamedTensor<float>& tensor : network.tensors()) {
        const std::string& name = *used.insert(names.at(tensor.name)).first;
        if (tensor.value->size() == 0) continue;
        file.expect(name, shape_of(tensor));
        copy_tensor(file.tensor(name), *tensor.value);
    }
    for (const auto& [name, entry] : file.entries) {
        if (used.contains(name) || name.ends_with(".num_batches_tracked")) continue;
        file.fail("tensor " + name + " has no place in MobileNetV2; this is another network");
    }
    expect_sound(network.tensors());
}

}  // namespace pytorch

namespace timm {

inline pytorch::Names tensor_names() {
    pytorch::Names names;
    names.add_block("stem", "conv_stem", "bn1");
    names.add_block("blocks.0.depthwise", "blocks.0.0.conv_dw", "blocks.0.0.bn1");
    names.add_block("blocks.0.project", "blocks.0.0.conv_pw", "blocks.0.0.bn2");
    int block = 1;  // we count blocks straight through; timm counts them within their stage
    for (std::size_t stage = 1; stage < mobilenet_v2_stages.size(); ++stage) {
        for (int i = 0; i < mobilenet_v2_stages[stage].blocks; ++i) {
            const std::string ours = "blocks." + std::to_string(block++);
            const std::string theirs = "blocks." + std::to_string(stage) + "." + std::to_string(i);
            names.add_block(ours + ".expand", theirs + ".conv_pw", theirs + ".bn1");
            names.add_block(ours + ".depthwise", theirs + ".conv_dw", theirs + ".bn2");
            names.add_block(ours + ".project", theirs + ".conv_pwl", theirs + ".bn3");
        }
    }
    names.add_block("last", "conv_head", "bn2");
    names.add_classifier("classifier");
    return names;
}

}  // namespace timm

inline bool is_timm_checkpoint(const Safetensors& file) {
    return file.contains("conv_stem.weight") && file.contains("blocks.1.0.conv_pwl.weight");
}

/// 0 for a feature extractor.
inline int timm_class_count(const Safetensors& file) {
    return file.contains("classifier.weight") ? file.shape("classifier.weight")[0] : 0;
}

/// The width and the class count come from the tensors' shapes. The file holds neither class names
/// nor preprocessing; the default is that of timm's ImageNet models.
inline ClassifierModel import_timm(const Safetensors& file, std::vector<std::string> labels,
                                   const Preprocessing& preprocessing = {}) {
    if (is_model_file(file)) file.fail("this is a glassnet model already; load it as it is");
    if (!is_timm_checkpoint(file)) file.fail("these are not the tensors of timm's MobileNetV2");
    const pytorch::Names names = timm::tensor_names();
    const BackboneConfig config = pytorch::find_width(file, names);
    const int classes = timm_class_count(file);
    return naming_errors(file.name(), [&] {
        if (classes > 0) file.expect("classifier.weight", {classes, config.features()});
        ClassifierModel model{MobileNetV2<>(classes, config), preprocessing, std::move(labels),
                              "timm's MobileNetV2"};
        model.check();
        pytorch::load_state_dict(file, names, model.network);
        return model;
    });
}

inline ClassifierModel import_timm(const std::filesystem::path& path,
                                   std::vector<std::string> labels,
                                   const Preprocessing& preprocessing = {}) {
    return import_timm(Safetensors::read(path), std::move(labels), preprocessing);
}

}  // namespace glassnet
