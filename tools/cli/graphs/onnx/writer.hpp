#pragma once

#include <string>

#include "model.hpp"

namespace glassnet::cli::onnx {

/// The file's bytes. Constants must be float32 or int64, and attributes whole numbers.
std::string write_model(const Model& model);

}  // namespace glassnet::cli::onnx
