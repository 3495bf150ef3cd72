#pragma once

#include "../build_model.hpp"
#include "model.hpp"

namespace glassnet::cli::onnx {

/// MobileNetV2 from any exporter, or what `export_model` gave. Anything else is refused.
BuiltModel import_model(const Model& model, const Hints& hints);

}  // namespace glassnet::cli::onnx
