#pragma once

#include <filesystem>
#include <string>

#include <glassnet/io/classifier_model.hpp>

namespace glassnet::cli::torch {

/// Writes a state dict that timm loads strictly: as safetensors if `output` has that ending, and
/// else as `torch.save` would. Returns the Python program that gives our answers with it, or throws
/// if there is none.
std::string export_for_timm(const ClassifierModel& model, const std::filesystem::path& output);

}  // namespace glassnet::cli::torch
