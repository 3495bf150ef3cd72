#pragma once

#include <string>

#include <glassnet/core/named_tensors.hpp>

namespace glassnet::cli::torch {

/// The bytes that `torch.save` would write for a dict of these tensors.
std::string to_pth(const NamedTensors<float>& tensors);

}  // namespace glassnet::cli::torch
