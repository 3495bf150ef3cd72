#pragma once

#include <filesystem>
#include <string>

#include "catalogue.hpp"

namespace glassnet::cli {

/// What `--like` names: a catalogue entry, a model file, or a JSON file of preprocessing steps.
/// A file that `output` would replace is an error.
CatalogueEntry read_like(const std::string& name_or_file, const std::filesystem::path& output);

}  // namespace glassnet::cli
