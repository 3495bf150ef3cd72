#include "configs.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>

#include <glassnet/io/model_description.hpp>

namespace glassnet::cli::torch {
namespace {

/// Null if it is absent or null, which means the library's default.
const Json* setting(const Json& config, std::string_view name) {
    const Json* found = config.find(name);
    return found && found->kind != Json::Kind::null ? found : nullptr;
}

/// The setting as it is written. The first of the `allowed` is the default.
std::string one_of(const Json& config, const std::string& name,
                   std::initializer_list<std::string> allowed) {
    const Json* found = setting(config, name);
    if (!found) return *allowed.begin();
    if (std::ranges::find(allowed, found->text) != allowed.end()) return found->text;
    std::string choices;
    for (const std::string& one : allowed)
        choices += (choices.empty() ? "" : " or ") + json_string(one);
    throw Error(name + " is " + json_string(found->text) + ", but glassnet can only follow " +
                choices);
}

bool is_on(const Json& config, const std::string& name) {
    return one_of(config, name, {"true", "false"}) == "true";
}

double number_or(const Json& config, std::string_view name, double fallback) {
    const Json* found = setting(config, name);
    return found ? found->number() : fallback;
}

/// A list, or an object whose keys are the indices, in any order.
std::vector<std::string> class_names(const Json& names) {
    if (names.kind == Json::Kind::array) return labels_from_json(names);
    std::map<std::string, std::string> by_index;
    for (const Json& name : names.object()) by_index[name.key] = name.string();
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < by_index.size(); ++i) {
        const auto found = by_index.find(std::to_string(i));
        if (found == by_index.end()) throw Error(names.key + " has no class " + std::to_string(i));
        labels.push_back(found->second);
    }
    return labels;
}

Error describes_another(const std::string& network, std::int64_t classes, int outputs) {
    return Error("it describes a " + network + " with " + std::to_string(classes) +
                 " classes, but the weights beside it are a MobileNetV2 with " +
                 std::to_string(outputs) + "; put their own config.json there");
}

Preprocessing timm_preprocessing(const Json& settings) {
    const std::vector<Json>& size = settings["input_size"].array();
    if (size.size() != 3 || size[0].integer() != 3 || size[1].integer() != size[2].integer()) {
        throw Error("input_size must be [3, n, n]");
    }
    one_of(settings, "crop_mode", {"center"});
    const double share = settings["crop_pct"].number();
    if (!(0.125 <= share && share <= 1)) throw Error("crop_pct must be from 0.125 to 1");

    Preprocessing steps = Preprocessing().with_size(size[2].integer(), size[1].integer());
    steps.short_side = static_cast<int>(steps.width / share);
    const bool bicubic = one_of(settings, "interpolation", {"bicubic", "bilinear"}) == "bicubic";
    steps.resize = bicubic ? Resize::pillow_bicubic : Resize::pillow_bilinear;
    steps.mean = stored::colour(settings["mean"]);
    steps.deviation = stored::colour(settings["std"]);
    steps.check();
    return steps;
}

/// One number for all three colours, or one for each.
std::array<double, 3> processor_colour(const Json& config, std::string_view name) {
    const Json* found = setting(config, name);
    if (found && found->kind == Json::Kind::array) return stored::colour(*found);
    const double grey = found ? found->number() : 0.5;
    return {grey, grey, grey};
}

/// Early releases wrote one number where later ones write an object.
int processor_side(const Json* size, std::string_view name, int fallback) {
    if (!size) return fallback;
    return size->kind == Json::Kind::number ? size->integer() : (*size)[name].integer();
}

void read_processor_sizes(const Json& config, Preprocessing& steps) {
    one_of(config, "do_resize", {"true"});
    const Json *size = setting(config, "size"), *crop = setting(config, "crop_size");
    const bool cropped = is_on(config, "do_center_crop");
    steps.width = processor_side(crop, "width", 224);
    steps.height = processor_side(crop, "height", 224);
    const bool has_parts = size && size->kind == Json::Kind::object;
    if (has_parts && setting(*size, "height")) {
        const int width = (*size)["width"].integer(), height = (*size)["height"].integer();
        if (!cropped || (width == steps.width && height == steps.height)) {
            steps.width = width;
            steps.height = height;
            steps.short_side = 0;
            return;
        }
    } else if (cropped && steps.width == steps.height &&
               !(has_parts && setting(*size, "longest_edge"))) {
        steps.short_side = processor_side(size, "shortest_edge", 256);
        if (steps.short_side > 0) return;
    }
    throw Error(
        "glassnet can stretch a picture to one size, or resize its shortest edge and crop a "
        "square, but this does neither");
}

}  // namespace

Stated read_timm_config(const Json& config, int outputs) {
    const Json* settings = config.find("pretrained_cfg");
    if (!settings) return {};
    const std::string& architecture = config["architecture"].string();
    const int classes = config["num_classes"].integer();
    if (!architecture.starts_with("mobilenetv2_") || classes != outputs)
        throw describes_another(architecture, classes, outputs);
    one_of(config, "global_pool", {"avg", "fast", "fastavg"});

    Stated stated{Numerics(), timm_preprocessing(*settings)};
    if (const Json* arguments = setting(config, "model_args")) {
        one_of(*arguments, "act_layer", {"relu6"});
        one_of(*arguments, "output_stride", {"32"});
        const bool same = one_of(*arguments, "pad_type", {"", "same"}) == "same";
        stated.numerics = {same ? Padding::same : Padding::symmetric,
                           number_or(*arguments, "bn_eps", 1e-5)};
    }
    if (const Json* names = setting(config, "label_names")) stated.labels = class_names(*names);
    return stated;
}

Stated read_transformers_config(const Json& config, int outputs) {
    if (!config.find("model_type")) return {};
    one_of(config, "model_type", {"mobilenet_v2"});
    one_of(config, "hidden_act", {"relu6"});
    one_of(config, "output_stride", {"32"});
    Stated stated{Numerics{is_on(config, "tf_padding") ? Padding::same : Padding::symmetric,
                           number_or(config, "layer_norm_eps", 1e-3)}};
    if (outputs > 1) one_of(config, "problem_type", {"single_label_classification"});
    if (const Json* names = setting(config, "id2label"); names && outputs > 0) {
        stated.labels = class_names(*names);
        if (std::ssize(stated.labels) != outputs)
            throw describes_another("network", std::ssize(stated.labels), outputs);
        if (stated.labels.front() == "LABEL_0") stated.labels.clear();  // nobody named them
    }
    return stated;
}

Preprocessing read_image_processor(const Json& config) {
    // Another processor has other defaults, and may read the same words differently.
    one_of(config, "image_processor_type",
           {"MobileNetV2ImageProcessor", "MobileNetV2ImageProcessorFast",
            "MobileNetV2ImageProcessorPil", "MobileNetV2FeatureExtractor"});
    Preprocessing steps{
        .rounding = Rounding::transformers, .mean = {0, 0, 0}, .deviation = {1, 1, 1}};
    read_processor_sizes(config, steps);
    const bool bilinear = one_of(config, "resample", {"2", "3"}) == "2";
    steps.resize = bilinear ? Resize::pillow_bilinear : Resize::pillow_bicubic;
    if (is_on(config, "do_normalize")) {
        steps.mean = processor_colour(config, "image_mean");
        steps.deviation = processor_colour(config, "image_std");
    }
    // (byte * factor - mean) / deviation = (byte / 255 - mean / white) / (deviation / white)
    const double factor =
        is_on(config, "do_rescale") ? number_or(config, "rescale_factor", 1 / 255.0) : 1;
    if (!(factor > 0)) throw Error("rescale_factor must be above 0");
    if (const double white = 255 * factor; std::abs(white - 1) > 1e-9) {
        for (int c = 0; c < 3; ++c) {
            steps.mean[c] /= white;
            steps.deviation[c] /= white;
        }
    }
    steps.check();
    return steps;
}

}  // namespace glassnet::cli::torch
