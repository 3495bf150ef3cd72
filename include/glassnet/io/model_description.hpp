#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "../models/backbone.hpp"
#include "../vision/preprocessing.hpp"
#include "labels.hpp"
#include "model_file.hpp"

namespace glassnet {

/// The metadata of every model that is built on the MobileNetV2 backbone: all that a user would
/// otherwise have to know about the weights.
struct ModelDescription {
    BackboneConfig backbone;
    Preprocessing preprocessing;
    std::vector<std::string> labels;
    std::string origin;  ///< Where the weights came from, in words.
};

namespace stored {

/// What the file calls each enumerator, in the enumeration's order.
inline constexpr std::array paddings = {"symmetric", "same"};
inline constexpr std::array resizes = {"pillow_bicubic", "pillow_bilinear", "tensorflow",
                                       "tensorflow_align_corners"};
inline constexpr std::array roundings = {"torchvision", "transformers", "onnx_zoo"};

template <class Enum, class Names>
std::string name_of(Enum value, const Names& names) {
    const auto index = static_cast<std::size_t>(value);
    if (index >= names.size()) throw Error("a model file has no name for this padding or resize");
    return names[index];
}

template <class Enum, class Names>
Enum value_of(const std::string& name, const Names& names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (name == names[i]) return static_cast<Enum>(i);
    }
    throw Error(json_string(name) + " is no padding, resize or rounding that this glassnet knows");
}

inline std::array<double, 3> colour(const Json& json) {
    const std::vector<Json>& items = json.array();
    if (items.size() != 3) throw Error(json_string(json.key) + " needs three numbers");
    return {items[0].number(), items[1].number(), items[2].number()};
}

inline void expect_epsilon(double epsilon) {
    if (!(0 < epsilon && epsilon <= 1)) throw Error("epsilon must be above 0 and at most 1");
}

}  // namespace stored

inline std::string preprocessing_to_json(const Preprocessing& steps) {
    steps.check();
    return R"({"width":)" + std::to_string(steps.width) +                              //
           R"(,"height":)" + std::to_string(steps.height) +                            //
           R"(,"central_fraction":)" + json_number(steps.central_fraction) +           //
           R"(,"short_side":)" + std::to_string(steps.short_side) +                    //
           R"(,"resize":")" + stored::name_of(steps.resize, stored::resizes) +         //
           R"(","rounding":")" + stored::name_of(steps.rounding, stored::roundings) +  //
           R"(","mean":)" + json_array(steps.mean, json_number) +                      //
           R"(,"deviation":)" + json_array(steps.deviation, json_number) + "}";
}

inline Preprocessing preprocessing_from_json(const Json& json) {
    const Preprocessing steps{
        .width = json["width"].integer(),
        .height = json["height"].integer(),
        .central_fraction = json["central_fraction"].number(),
        .short_side = json["short_side"].integer(),
        .resize = stored::value_of<Resize>(json["resize"].string(), stored::resizes),
        .rounding = stored::value_of<Rounding>(json["rounding"].string(), stored::roundings),
        .mean = stored::colour(json["mean"]),
        .deviation = stored::colour(json["deviation"]),
    };
    steps.check();
    return steps;
}

inline Metadata describe(const std::string& architecture, const ModelDescription& model) {
    stored::expect_epsilon(model.backbone.epsilon);
    Metadata metadata = model_metadata(architecture);
    metadata["width"] = json_number(model.backbone.width);
    metadata["padding"] = stored::name_of(model.backbone.padding, stored::paddings);
    metadata["epsilon"] = json_number(model.backbone.epsilon);
    metadata["preprocessing"] = preprocessing_to_json(model.preprocessing);
    metadata["labels"] = json_array(model.labels, json_string);
    metadata["origin"] = model.origin;
    return metadata;
}

/// Holds the width against the tensors, before any network is built: a small file must not make its
/// reader build a huge one.
inline void expect_width(const Safetensors& file, const BackboneConfig& config) {
    file.expect("backbone.last.conv.weight", {config.features(), config.scaled(320)});
    int block = 0, in = config.scaled(32);
    for (const Stage& stage : mobilenet_v2_stages) {
        for (int i = 0; i < stage.blocks; ++i) {
            const int out = config.scaled(stage.channels);
            file.expect("backbone.blocks." + std::to_string(block++) + ".project.conv.weight",
                        {out, in * stage.expansion});
            in = out;
        }
    }
}

inline ModelDescription read_description(const Safetensors& file) {
    return naming_errors(file.name(), [&] {
        const auto number = [](const Json& json) { return json.number(); };
        ModelDescription model;
        BackboneConfig& config = model.backbone;
        config.width = read_metadata(file, "width", number);
        config.padding =
            stored::value_of<Padding>(metadata_text(file, "padding"), stored::paddings);
        config.epsilon = read_metadata(file, "epsilon", number);
        stored::expect_epsilon(config.epsilon);
        expect_width(file, config);
        model.preprocessing = read_metadata(file, "preprocessing", preprocessing_from_json);
        model.labels = read_metadata(file, "labels", labels_from_json);
        model.origin = metadata_text(file, "origin");
        return model;
    });
}

}  // namespace glassnet
