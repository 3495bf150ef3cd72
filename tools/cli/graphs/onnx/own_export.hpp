#pragma once

#include "../build_model.hpp"
#include "model.hpp"

namespace glassnet::cli::onnx {

bool is_own_export(const Model& graph);

/// Its metadata settles the labels and the preprocessing.
BuiltModel import_own_export(const Model& graph, const Hints& hints);

}  // namespace glassnet::cli::onnx
