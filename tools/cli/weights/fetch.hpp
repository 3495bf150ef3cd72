#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "catalogue.hpp"

namespace glassnet::cli {

/// Where published models are kept. A folder holds NAME.safetensors, the converted model, or
/// NAME/ with the publisher's files. Every file appears whole or not at all, so processes can
/// share a folder without a lock.
struct Cache {
    /// All are searched. What is new goes to the first that can be written to.
    std::vector<std::filesystem::path> folders;
    /// If not empty, files come from MIRROR/NAME/ and not from their publisher.
    std::string mirror = {};

    /// GLASSNET_CACHE, and the user's cache folder if that is not set or is read-only.
    static Cache from_environment();

    /// The converted model; empty if there is none yet.
    std::filesystem::path find(const CatalogueEntry& entry) const;

    /// Converts the publisher's files, downloading those that are not here. Returns the model.
    std::filesystem::path fetch(const CatalogueEntry& entry) const;

    /// Keeps the publisher's files as they are. Returns their folder.
    std::filesystem::path fetch_original(const CatalogueEntry& entry) const;
};

/// The model file for `--model`: the file of that name, or else the catalogue's entry, which is
/// fetched on first use.
std::filesystem::path resolve_model(const std::string& file_or_name);

}  // namespace glassnet::cli
