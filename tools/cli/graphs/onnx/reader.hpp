#pragma once

#include <string_view>

#include "tensor_reader.hpp"

namespace glassnet::cli::onnx {

/// The format has no signature, but it begins with its version and a few notes, then the graph.
bool is_onnx_model(std::string_view content);

Model read_model(std::string_view content, const ReadBeside& read);

}  // namespace glassnet::cli::onnx
