#pragma once

#include <filesystem>
#include <string>

namespace glassnet::cli {

/// The model file for `--model`: the file of that name, or else the catalogue's entry, which is
/// fetched on first use.
std::filesystem::path resolve_model(const std::string& file_or_name);

}  // namespace glassnet::cli
