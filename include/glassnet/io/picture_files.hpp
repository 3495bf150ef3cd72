#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "file.hpp"

/// Finds the pictures in a folder as people really keep them.
namespace glassnet {

inline constexpr std::string_view decimal_digits = "0123456789";

/// ASCII letters only, whatever the locale.
inline std::string lower_case(std::string text) {
    for (char& c : text) c = 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return text;
}

/// Sorting by this key puts "frame9" before "frame10", and ignores letter case.
inline std::string natural_key(const std::string& name) {
    std::string key;
    for (std::size_t at = 0, end = 0; at < name.size(); at = end) {
        end = (std::min)(name.find_first_not_of(decimal_digits, at), name.size());
        if (end == at) {
            key += name[end++];
            continue;
        }
        while (at + 1 < end && name[at] == '0') ++at;
        key += std::string(end - at, '1') + '0' + name.substr(at, end - at);  // length, then digits
    }
    return lower_case(key) + '\0' + name;
}

/// Sorts by `name_of(item)`, in the same order on every system.
template <class Item, class NameOf>
void sort_naturally(std::vector<Item>& items, const NameOf& name_of) {
    std::vector<std::pair<std::string, std::size_t>> keys;
    keys.reserve(items.size());
    for (const Item& item : items) keys.emplace_back(natural_key(name_of(item)), keys.size());
    std::sort(keys.begin(), keys.end());
    std::vector<Item> sorted;
    sorted.reserve(items.size());
    for (const auto& key : keys) sorted.push_back(std::move(items[key.second]));
    items = std::move(sorted);
}

/// What systems and programs leave behind: hidden files, "._cat.jpg", "__MACOSX" and the like.
inline bool is_stray(const std::filesystem::path& path) {
    const std::string name = lower_case(to_utf8(path.filename()));
    return name.starts_with('.') || name == "__macosx" || name == "@eadir" ||
           name == "$recycle.bin" || name == "system volume information" || name == "lost+found";
}

/// Such as ".JPG". Formats that we cannot decode count too, so that they are named and not missed.
inline bool is_picture_extension(const std::string& extension) {
    constexpr std::string_view known =
        ".jpg/.jpeg/.jpe/.jfif/.png/.bmp/.gif/.tga/.ppm/.pgm/.pnm/.webp/.heic/.heif/.hif/.avif/"
        ".tif/.tiff/";
    return extension.starts_with('.') && known.find(lower_case(extension) + "/") != known.npos;
}

inline bool has_picture_extension(const std::filesystem::path& path) {
    return is_picture_extension(to_utf8(path.extension()));
}

struct FolderContents {
    std::vector<std::filesystem::path> folders, files;
};

/// What lies directly in a folder, without the strays, in natural order.
inline FolderContents list_folder(const std::filesystem::path& folder) {
    FolderContents contents;
    std::error_code error, ignored;
    std::filesystem::directory_iterator entry(folder, error);
    for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        if (is_stray(entry->path())) continue;
        (entry->is_directory(ignored) ? contents.folders : contents.files).push_back(entry->path());
    }
    if (error) throw Error(to_utf8(folder) + ": cannot list the folder: " + error.message());
    const auto name = [](const std::filesystem::path& path) { return to_utf8(path.filename()); };
    sort_naturally(contents.folders, name);
    sort_naturally(contents.files, name);
    return contents;
}

/// Every wanted file in a folder and below it, in natural order. Links to folders are followed,
/// except back into a folder that the walk is already in.
template <class IsWanted>
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder,
                                               const IsWanted& is_wanted) {
    std::vector<std::filesystem::path> found;
    std::vector<std::pair<std::filesystem::path, std::size_t>> waiting = {{folder, 0}};
    std::vector<std::filesystem::path> entered;  // from the top down to the present folder
    while (!waiting.empty()) {
        const auto [here, depth] = std::move(waiting.back());
        waiting.pop_back();
        std::error_code ignored;
        const std::filesystem::path real = std::filesystem::canonical(here, ignored);
        entered.resize(depth);
        if (std::find(entered.begin(), entered.end(), real) != entered.end()) continue;
        entered.push_back(real);
        FolderContents contents = list_folder(here);
        for (std::filesystem::path& file : contents.files) {
            if (is_wanted(file)) found.push_back(std::move(file));
        }
        for (auto below = contents.folders.rbegin(); below != contents.folders.rend(); ++below) {
            waiting.emplace_back(*below, depth + 1);
        }
    }
    return found;
}

inline std::vector<std::filesystem::path> picture_files(const std::filesystem::path& folder) {
    return files_below(folder, has_picture_extension);
}

}  // namespace glassnet
