#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glassnet/io/timm.hpp>

#include "../support/data.hpp"

namespace glassnet::test {

/// The published weights, without their class names; nothing if the test has to be skipped.
inline std::optional<ClassifierModel> timm_start() {
    const MaybePath file = timm_file();
    if (!file) return std::nullopt;
    return import_timm(*file, std::vector<std::string>(1000, "unnamed"));
}

}  // namespace glassnet::test
