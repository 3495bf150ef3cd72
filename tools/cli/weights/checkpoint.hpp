#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace glassnet::cli {

/// Another framework's files, whether they lie in a folder or in memory.
struct Checkpoint {
    /// Put before a file's name in messages.
    std::filesystem::path folder;
    /// The files that may be the model: the one that the user named, or all of a folder's.
    std::vector<std::string> candidates;
    /// The content of a candidate or of a file beside it; nothing if there is no such file.
    std::function<std::optional<std::string>(const std::string&)> read;

    std::string path_of(const std::string& file) const { return (folder / file).string(); }
};

/// A file, a folder or an archive. Reading the file that `output` would replace is an error.
Checkpoint open_checkpoint(const std::filesystem::path& source,
                           const std::filesystem::path& output);

/// Files by their names.
Checkpoint checkpoint_in_memory(const std::filesystem::path& folder,
                                std::map<std::string, std::string> files);

}  // namespace glassnet::cli
