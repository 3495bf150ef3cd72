#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <system_error>
#include <vector>

#include "../../io/picture_files.hpp"
#include "../monitor.hpp"
#include "labelled_pictures.hpp"

/// Finds the files that a list names, though it may have been written on another computer.
namespace glassnet::listed_files {

/// Looks files up as Windows and macOS do, whatever the case of their ASCII letters.
class CaseBlindFinder {
public:
    /// Empty if no file fits, or several do.
    std::filesystem::path find(const std::filesystem::path& base, const std::string& name) {
        std::filesystem::path path = base / from_utf8(name);
        if (is_there(path)) return path;
        path = base;
        for (const std::filesystem::path& part : from_utf8(name)) {
            const std::filesystem::path own =
                is_there(path / part) ? part : names_in(path)[lower_case(to_utf8(part))];
            if (own.empty()) return {};
            path /= own;
        }
        return path;
    }

private:
    using Names = std::map<std::string, std::filesystem::path>;  // by their lower case

    static bool is_there(const std::filesystem::path& path) {
        std::error_code ignored;
        return std::filesystem::exists(path, ignored);
    }

    Names& names_in(const std::filesystem::path& folder) {
        const auto [known, is_new] = folders_.try_emplace(to_utf8(folder));
        if (!is_new) return known->second;
        std::error_code error;
        std::filesystem::directory_iterator entry(folder / ".", error), end;
        for (; !error && entry != end; entry.increment(error)) {
            const std::filesystem::path name = entry->path().filename();
            const auto [place, is_first] = known->second.emplace(lower_case(to_utf8(name)), name);
            if (!is_first) place->second.clear();
        }
        return known->second;
    }

    std::map<std::string, Names> folders_;
};

/// How much may be cut off the front of every name: nothing, then more and more of the folders that
/// they share, if those are absolute, such as "C:/Users/me/".
inline std::vector<std::size_t> possible_cuts(const std::vector<Example>& examples) {
    std::string shared = examples.at(0).name;
    for (const Example& example : examples) {
        while (!example.name.starts_with(shared)) shared.pop_back();
    }
    std::vector<std::size_t> cuts = {0};
    if (!shared.starts_with('/') && shared.find(":/") != 1) return cuts;
    for (std::size_t at = 1; at < shared.size(); ++at) {
        if (shared[at] == '/') cuts.push_back(at + 1);
    }
    return cuts;
}

/// Sets each example's `file` from its `name`. The names start beside the list, in a folder named
/// like it or "images", or here: in the first place where one of a sample of them is found.
inline void locate(std::vector<Example>& examples, const std::filesystem::path& list,
                   const Monitor& monitor) {
    if (examples.empty()) return;
    CaseBlindFinder finder;
    const auto start_from = [&](const std::filesystem::path& base, std::size_t cut) {
        for (Example& example : examples) {
            example.file = finder.find(base, example.name.substr(cut));
            if (example.file.empty()) example.file = base / from_utf8(example.name.substr(cut));
        }
        if (cut == 0) return;
        monitor.note(to_utf8(list) + ": its pictures are not in " +
                     examples[0].name.substr(0, cut) + ", so they are taken from " +
                     to_utf8(base.empty() ? "." : base));
    };
    const std::filesystem::path beside = list.parent_path();
    for (const std::size_t cut : possible_cuts(examples))
        for (const auto& base : {beside, beside / list.stem(), beside / "images", from_utf8("")})
            for (std::size_t i = 0; i < examples.size(); i += 1 + examples.size() / 20) {
                if (finder.find(base, examples[i].name.substr(cut)).empty()) continue;
                start_from(base, cut);
                return;
            }
    start_from(beside, 0);
}

}  // namespace glassnet::listed_files
