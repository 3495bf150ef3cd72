#pragma once

#include <array>
#include <string>
#include <vector>

#include "../detect/anchors.hpp"
#include "json.hpp"

/// A model file's anchors: {"levels": [[[scale, ratio], ...], ...], "code_scales": [y, x, h, w]}
namespace glassnet {

/// Refuses what no detector uses, so that every anchor and code stays a finite number.
inline void check_anchors(const AnchorConfig& config) {
    const auto expect_sane = [](double value) {
        if (1e-4 <= value && value <= 1e4) return;
        throw Error("anchor scales, ratios and code scales must be from 0.0001 to 10,000");
    };
    const BoxCoder& coder = config.coder;
    for (const double s : {coder.y_scale, coder.x_scale, coder.h_scale, coder.w_scale})
        expect_sane(s);
    if (config.levels.size() != 6) throw Error("there must be six levels of anchors");
    for (const std::vector<AnchorShape>& level : config.levels) {
        if (level.empty() || level.size() > 32)
            throw Error("a level must have from 1 to 32 anchor shapes");
        for (const AnchorShape& shape : level) {
            expect_sane(shape.scale);
            expect_sane(shape.ratio);
        }
    }
}

inline std::string anchors_to_json(const AnchorConfig& config) {
    const auto shape = [](const AnchorShape& one) {
        return json_array(std::array{one.scale, one.ratio}, json_number);
    };
    const auto level = [&](const std::vector<AnchorShape>& all) { return json_array(all, shape); };
    const BoxCoder& coder = config.coder;
    const std::array scales = {coder.y_scale, coder.x_scale, coder.h_scale, coder.w_scale};
    return R"({"levels":)" + json_array(config.levels, level) +  //
           R"(,"code_scales":)" + json_array(scales, json_number) + "}";
}

inline AnchorConfig anchors_from_json(const Json& json) {
    const std::vector<Json>& s = json["code_scales"].array();
    if (s.size() != 4) throw Error("\"code_scales\" needs four numbers");
    AnchorConfig config{{}, {s[0].number(), s[1].number(), s[2].number(), s[3].number()}};
    for (const Json& level : json["levels"].array()) {
        config.levels.emplace_back();
        for (const Json& shape : level.array()) {
            const std::vector<Json>& pair = shape.array();
            if (pair.size() != 2) throw Error("an anchor shape needs a scale and a ratio");
            config.levels.back().push_back({pair[0].number(), pair[1].number()});
        }
    }
    check_anchors(config);
    return config;
}

}  // namespace glassnet
