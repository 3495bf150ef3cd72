#include "yolo_settings.hpp"

#include <algorithm>
#include <utility>

#include <glassnet/io/labels.hpp>
#include <glassnet/io/picture_files.hpp>

#include "paths.hpp"

namespace glassnet::cli {
namespace {

/// Lower is better, and -1 is a file that holds no names.
int rank_as_names(const std::filesystem::path& file) {
    const std::string stem = stem_of(file), extension = extension_of(file);
    if (extension == ".yaml" || extension == ".yml")
        return stem == "data" || stem == "dataset" ? 0 : 1;
    if (extension == ".names" || extension == ".labels") return 2;
    if (extension != ".txt") return -1;
    return stem == "classes" ? 3 : (stem == "labels" || stem == "names" ? 4 : -1);
}

}  // namespace

YoloSettingsFinder::YoloSettingsFinder(const BoxLayout& layout) : layout_(layout) {
    for (const std::filesystem::path& file : layout.files) {
        if (rank_as_names(file) >= 0) candidates_[file.parent_path()].push_back(file);
    }
    // The user may have named one split of a set.
    std::filesystem::path above = layout.root;
    while (split_named(to_utf8(above.filename())) != Split::none ||
           names_a_kind(to_utf8(above.filename()))) {
        above = above.parent_path();
        for (const std::filesystem::path& file : list_folder(above).files) {
            if (rank_as_names(file) >= 0) candidates_[above].push_back(file);
        }
    }
}

const YoloSettings* YoloSettingsFinder::read(const std::filesystem::path& file) {
    if (by_file_.contains(file)) return &by_file_.at(file);
    YoloSettings settings;
    if (rank_as_names(file) <= 1) {
        const std::string text = read_file(file, 1'000'000);
        const bool is_ours =
            rank_as_names(file) == 0 || start_of(file).find("names") != std::string::npos;
        if (is_ours) settings = naming_errors(to_utf8(file), [&] { return parse_yolo_yaml(text); });
    } else {
        settings.names = read_labels(file);
    }
    return settings.names.empty() ? nullptr : &(by_file_[file] = std::move(settings));
}

const YoloSettings* YoloSettingsFinder::directly_in(const std::filesystem::path& folder) {
    if (!candidates_.contains(folder)) return nullptr;
    std::vector<std::filesystem::path>& files = candidates_.at(folder);
    std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) {
        return std::pair(rank_as_names(a), a) < std::pair(rank_as_names(b), b);
    });
    for (const std::filesystem::path& file : files) {
        if (const YoloSettings* settings = read(file)) return settings;
    }
    return nullptr;
}

const YoloSettings& YoloSettingsFinder::for_folder(const std::filesystem::path& folder) {
    const YoloSettings*& found = by_folder_[folder];
    if (!found && rank_as_names(layout_.given) >= 0) found = read(layout_.given);
    for (std::filesystem::path here = folder; !found && here.has_relative_path();
         here = here.parent_path()) {
        found = directly_in(here);
    }
    for (auto other = candidates_.begin(); !found && other != candidates_.end(); ++other) {
        found = directly_in(other->first);  // such as train/classes.txt for val/
    }
    return found ? *found : *(found = &none_);
}

}  // namespace glassnet::cli
