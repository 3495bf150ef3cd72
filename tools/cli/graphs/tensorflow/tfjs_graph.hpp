#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph.hpp"

/// A TensorFlow.js graph model: model.json, and the shards beside it that hold its constants.
namespace glassnet::cli::tensorflow {

/// The content of a file beside model.json; nothing if there is none.
using ReadShard = std::function<std::optional<std::string>(const std::string&)>;

bool is_tfjs_model(std::string_view content);

std::vector<Node> read_tfjs_graph(std::string_view model_json, const ReadShard& read);

}  // namespace glassnet::cli::tensorflow
