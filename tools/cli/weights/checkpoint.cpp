#include "checkpoint.hpp"

#include <utility>

#include <glassnet/io/picture_files.hpp>

#include "../frame/archive.hpp"
#include "../frame/arguments.hpp"

namespace glassnet::cli {
namespace {

constexpr int max_checkpoint_bytes = 400'000'000;  // of a file, or of an archive when unpacked

/// An archive usually holds one folder, whose name is then left out.
Checkpoint open_archive(const std::filesystem::path& source) {
    std::map<std::string, std::string> files, inner;
    read_archive(source, max_checkpoint_bytes, [&](const std::string& name, std::string content) {
        if (files.size() == 10'000) throw Error("the archive holds more than 10,000 files");
        if (name.ends_with("/data.pkl")) {
            throw Error("this is a PyTorch checkpoint; give timm's model.safetensors instead");
        }
        files[name] = std::move(content);
    });
    const std::string first = files.empty() ? "" : files.begin()->first;
    const std::string top = first.substr(0, first.find('/') + 1);
    if (top.empty() || !files.rbegin()->first.starts_with(top)) {
        return checkpoint_in_memory(source, std::move(files));
    }
    for (auto& [name, content] : files) inner[name.substr(top.size())] = std::move(content);
    return checkpoint_in_memory(source / top.substr(0, top.size() - 1), std::move(inner));
}

}  // namespace

Checkpoint open_checkpoint(const std::filesystem::path& source,
                           const std::filesystem::path& output) {
    if (is_archive(source)) {
        refuse_to_overwrite(source, output);
        return open_archive(source);
    }
    Checkpoint checkpoint;
    if (std::filesystem::is_directory(source)) {
        checkpoint.folder = source;
        for (const std::filesystem::path& file : list_folder(source).files) {
            std::error_code unknown;
            if (std::filesystem::file_size(file, unknown) > max_checkpoint_bytes) continue;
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
        return read_file(folder / name, max_checkpoint_bytes);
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
