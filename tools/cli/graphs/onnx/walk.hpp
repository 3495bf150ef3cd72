#pragma once

#include <string>
#include <vector>

#include "../convolutions.hpp"
#include "model.hpp"

namespace glassnet::cli::onnx {

/// Lists the convolutions that lead to the values with these names. A graph that takes pictures of
/// any size is read at the `usual` one.
ConvolutionList list_convolutions(const Model& model, const std::vector<std::string>& ends,
                                  const Preprocessing& usual);

}  // namespace glassnet::cli::onnx
