#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glassnet/io/json_value.hpp>

#include "catalogue.hpp"

namespace glassnet::cli {

/// Of a file, or of an archive when unpacked.
inline constexpr int max_checkpoint_bytes = 400'000'000;

/// Another framework's files, whether they lie in a folder or in memory.
struct Checkpoint {
    /// Put before a file's name in messages.
    std::filesystem::path folder;
    /// The files that may be the model: the one that the user named, or all of a folder's.
    std::vector<std::string> candidates;
    /// The content of a candidate or of a file beside it; nothing if there is no such file.
    std::function<std::optional<std::string>(const std::string&)> read;
    /// If the files came in an archive that the catalogue knows by its checksum.
    const CatalogueEntry* published = nullptr;

    std::string path_of(const std::string& file) const { return (folder / file).string(); }
};

/// A file, a folder or an archive. Reading the file that `output` would replace is an error.
Checkpoint open_checkpoint(const std::filesystem::path& source,
                           const std::filesystem::path& output);

/// An archive of files, as opposed to a model in a format that is a zip archive inside.
bool is_packed_checkpoint(std::string_view content);

Checkpoint unpack_checkpoint(const std::filesystem::path& archive, std::string_view content);

/// Files by their names.
Checkpoint checkpoint_in_memory(const std::filesystem::path& folder,
                                std::map<std::string, std::string> files);

/// A JSON file that may have been through an editor.
Json parse_settings(std::string_view text);

}  // namespace glassnet::cli
