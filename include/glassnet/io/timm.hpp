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

namespace timm {

/// Our name for each tensor, and timm's.
inline std::map<std::string, std::string> tensor_names() {
    std::map<std::string, std::string> names = {{"classifier.weight", "classifier.weight"},
                                                {"classifier.bias", "classifier.bias"}};
    const auto add = [&](const std::string& ours, const std::string& conv,
                         const std::string& norm) {
        const std::string block = "backbone." + ours;
        names[block + ".conv.weight"] = conv + ".weight";
        names[block + ".norm.gamma"] = norm + ".weight";
        names[block + ".norm.beta"] = norm + ".bias";
        names[block + ".norm.running_mean"] = norm + ".running_mean";
        names[block + ".norm.running_variance"] = norm + ".running_var";
    };
    add("stem", "conv_stem", "bn1");
    add("blocks.0.depthwise", "blocks.0.0.conv_dw", "blocks.0.0.bn1");
    add("blocks.0.project", "blocks.0.0.conv_pw", "blocks.0.0.bn2");
    int block = 1;  // we count blocks straight through; timm counts them within their stage
    for (std::size_t stage = 1; stage < mobilenet_v2_stages.size(); ++stage) {
        for (int i = 0; i < mobilenet_v2_stages[stage].blocks; ++i) {
            const std::string ours = "blocks." + std::to_string(block++);
            const std::string theirs = "blocks." + std::to_string(stage) + "." + std::to_string(i);
            add(ours + ".expand", theirs + ".conv_pw", theirs + ".bn1");
            add(ours + ".depthwise", theirs + ".conv_dw", theirs + ".bn2");
            add(ours + ".project", theirs + ".conv_pwl", theirs + ".bn3");
        }
    }
    add("last", "conv_head", "bn2");
    return names;
}

/// The file does not state the width, so find one that gives its channel counts. Rounding makes
/// neighbouring widths build the same network; the roundest of them is taken.
inline BackboneConfig find_width(const Safetensors& file) {
    const auto fits = [&](const BackboneConfig& config) {
        for (std::size_t stage = 1; stage < mobilenet_v2_stages.size(); ++stage) {
            const Shape project =
                file.shape("blocks." + std::to_string(stage) + ".0.conv_pwl.weight");
            if (project[0] != config.scaled(mobilenet_v2_stages[stage].channels)) return false;
        }
        return file.shape("conv_stem.weight")[0] == config.scaled(32) &&
               file.shape("blocks.0.0.conv_pw.weight")[0] == config.scaled(16) &&
               file.shape("conv_head.weight") == Shape{config.features(), config.scaled(320), 1, 1};
    };
    for (const int step : {50, 10, 1}) {
        for (int thousandths = step; thousandths <= 8000; thousandths += step) {
            if (const BackboneConfig config{.width = thousandths / 1000.0}; fits(config))
                return config;
        }
    }
    file.fail("the channel counts, such as those of tensor conv_head.weight, fit no MobileNetV2");
}

/// PyTorch keeps every kernel as [out, in, height, width].
inline void copy_tensor(const Safetensors& file, const std::string& name, Tensor<float>& to) {
    const Shape s = to.shape;
    Shape theirs = s;
    if (s.rank == 2 && name != "classifier.weight") theirs = {s[0], s[1], 1, 1};  // pointwise
    if (s.rank == 3) theirs = {s[0], 1, s[1], s[2]};                              // depthwise
    if (s.rank == 4) theirs = {s[0], s[3], s[1], s[2]};                           // the stem
    file.expect(name, theirs);
    Tensor<float> from = file.tensor(name);
    if (s.rank < 4) {
        to.values = std::move(from.values);
        return;
    }
    for (int o = 0; o < s[0]; ++o)
        for (int u = 0; u < s[1]; ++u)
            for (int v = 0; v < s[2]; ++v)
                for (int i = 0; i < s[3]; ++i) to(o, u, v, i) = from(o, i, u, v);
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
    const BackboneConfig config = timm::find_width(file);
    const int classes = timm_class_count(file);
    return naming_errors(file.name(), [&] {
        if (classes > 0) file.expect("classifier.weight", {classes, config.features()});
        ClassifierModel model{MobileNetV2<>(classes, config), preprocessing, std::move(labels),
                              "timm's MobileNetV2"};
        model.check();
        const std::map<std::string, std::string> names = timm::tensor_names();
        std::set<std::string> used;
        for (const NamedTensor<float>& tensor : model.network.tensors()) {
            const std::string& name = *used.insert(names.at(tensor.name)).first;
            if (tensor.value->size() > 0) timm::copy_tensor(file, name, *tensor.value);
        }
        for (const auto& [name, entry] : file.entries) {
            if (used.contains(name) || name.ends_with(".num_batches_tracked")) continue;
            file.fail("tensor " + name + " has no place in MobileNetV2; this is another network");
        }
        expect_sound(model.network.tensors());
        return model;
    });
}

inline ClassifierModel import_timm(const std::filesystem::path& path,
                                   std::vector<std::string> labels,
                                   const Preprocessing& preprocessing = {}) {
    return import_timm(Safetensors::read(path), std::move(labels), preprocessing);
}

}  // namespace glassnet
