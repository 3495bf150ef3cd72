#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The Object Detection API's label map, a .pbtxt file:
///
///   item { name: "/m/01g317"  id: 1  display_name: "person" }
namespace glassnet::cli::tensorflow {

bool is_label_map(std::string_view text);

/// `labels[id - 1]`, and "" for an id that is not listed. A display name beats a name.
std::vector<std::string> parse_label_map(std::string_view text);

}  // namespace glassnet::cli::tensorflow
