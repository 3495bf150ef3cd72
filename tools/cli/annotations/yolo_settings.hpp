#pragma once

#include <filesystem>
#include <map>

#include "annotation.hpp"
#include "layout.hpp"

namespace glassnet::cli {

/// Finds the class names that go with a folder of YOLO labels: the nearest data.yaml, obj.names or
/// classes.txt. labelImg leaves one in each folder, and their orders may differ.
class YoloSettingsFinder {
public:
    explicit YoloSettingsFinder(const BoxLayout& layout);

    /// Without names, if there is no such file.
    const YoloSettings& for_folder(const std::filesystem::path& folder);

    /// Those that were found so far, by their files.
    const std::map<std::filesystem::path, YoloSettings>& by_file() const { return by_file_; }

private:
    /// Null if it names no classes.
    const YoloSettings* read(const std::filesystem::path& file);
    const YoloSettings* directly_in(const std::filesystem::path& folder);

    const BoxLayout& layout_;
    YoloSettings none_;
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> candidates_;  // by folder
    std::map<std::filesystem::path, YoloSettings> by_file_;
    std::map<std::filesystem::path, const YoloSettings*> by_folder_;
};

}  // namespace glassnet::cli
