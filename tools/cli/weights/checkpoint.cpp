#include "checkpoint.hpp"

#include <utility>

#include <glassnet/io/file_kind.hpp>
#include <glassnet/io/json.hpp>
#include <glassnet/io/picture_files.hpp>
#include <glassnet/io/text.hpp>

#include "../frame/archive.hpp"
#include "../frame/arguments.hpp"
#include "../torch/pth_file.hpp"
#include "keras_and_tflite.hpp"

namespace glassnet::cli {

bool is_packed_checkpoint(std::string_view content) {
    return starts_as_archive(content) && !torch::is_pth_file(content) && !is_keras_zip(content);
}

/// An archive usually holds one folder, whose name is then left out.
Checkpoint unpack_checkpoint(const std::filesystem::path& archive, std::string_view content) {
    std::map<std::string, std::string> files, inner;
    const auto keep = [&](const std::string& name, std::string file) {
        if (files.size() == 10'000) throw Error("the archive holds more than 10,000 files");
        files[name] = std::move(file);
    };
    naming_errors(to_utf8(archive),
                  [&] { read_archive_in_memory(content, max_checkpoint_bytes, keep); });
    const std::string first = files.empty() ? "" : files.begin()->first;
    const std::string top = first.substr(0, first.find('/') + 1);
    if (top.empty() || !files.rbegin()->first.starts_with(top)) {
        return checkpoint_in_memory(archive, std::move(files));
    }
    for (auto& [name, file] : files) inner[name.substr(top.size())] = std::move(file);
    return checkpoint_in_memory(archive / top.substr(0, top.size() - 1), std::move(inner));
}

Checkpoint open_checkpoint(const std::filesystem::path& source,
                           const std::filesystem::path& output) {
    if (is_archive(source)) {
        refuse_to_overwrite(source, output);
        const std::string content = read_file(source, max_checkpoint_bytes);
        if (is_packed_checkpoint(content)) {
            Checkpoint unpacked = unpack_checkpoint(source, content);
            unpacked.published = entry_with_content(content);
            return unpacked;
        }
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

Json parse_settings(std::string_view text) {
    expect_real_file(text);
    return parse_json(without_byte_order_mark(text));
}

}  // namespace glassnet::cli
