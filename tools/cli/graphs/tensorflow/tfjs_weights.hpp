#pragma once

#include <map>
#include <string>

#include <glassnet/io/json.hpp>

#include "tfjs_graph.hpp"

namespace glassnet::cli::tensorflow {

/// The constants that a `weightsManifest` lists, by name. Quantised ones become floats.
std::map<std::string, Array> read_tfjs_weights(const Json& manifest, const ReadShard& read);

}  // namespace glassnet::cli::tensorflow
