#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glassnet/io/json.hpp>
#include <glassnet/models/backbone.hpp>
#include <glassnet/vision/preprocessing.hpp>

/// The files that timm and transformers write beside their weights.
namespace glassnet::cli::torch {

/// What a network's tensors do not show.
struct Numerics {
    Padding padding = Padding::symmetric;
    double epsilon = 1e-5;

    bool operator==(const Numerics&) const = default;
};

struct Stated {
    std::optional<Numerics> numerics = {};
    std::optional<Preprocessing> preprocessing = {};
    std::vector<std::string> labels = {};
};

// Another program's config.json states nothing. Settings that we cannot follow are errors.
Stated read_timm_config(const Json& config, int outputs);
Stated read_transformers_config(const Json& config, int outputs);

/// transformers' preprocessor_config.json.
Preprocessing read_image_processor(const Json& config);

}  // namespace glassnet::cli::torch
