#include "checkpoint.hpp"

#include <utility>

#include <glassnet/io/picture_files.hpp>

#include "../frame/arguments.hpp"

namespace glassnet::cli {

Checkpoint open_checkpoint(const std::filesystem::path& source,
                           const std::filesystem::path& output) {
    Checkpoint checkpoint;
    if (std::filesystem::is_directory(source)) {
        checkpoint.folder = source;
        for (const std::filesystem::path& file : list_folder(source).files) {
            checkpoint.candidates.push_back(file.filename().string());
        }
    } else {
        open_file(source);  // says why, if it cannot
        checkpoint.folder = source.parent_path();
        checkpoint.candidates = {source.filename().string()};
    }
    checkpoint.read = [folder = checkpoint.folder,
                       output](const std::string& name) -> std::optional<std::string> {
        if (!std::filesystem::is_regular_file(folder / name)) return std::nullopt;
        refuse_to_overwrite(folder / name, output);
        return read_file(folder / name);
    };
    return checkpoint;
}

Checkpoint checkpoint_in_memory(const std::filesystem::path& folder,
                                std::map<std::string, std::string> files) {
    Checkpoint checkpoint;
    checkpoint.folder = folder;
    for (const auto& file : files) checkpoint.candidates.push_back(file.first);
    checkpoint.read = [held = std::move(files)](const std::string& name) {
        return held.contains(name) ? std::optional(held.at(name)) : std::nullopt;
    };
    return checkpoint;
}

}  // namespace glassnet::cli
