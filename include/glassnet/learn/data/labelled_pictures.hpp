#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace glassnet {

struct Example {
    std::filesystem::path file;
    std::string name;  ///< Within its data set, such as "daisy/17.jpg"; the same if the set moves.
    int label = 0;     ///< An index into the set's `classes`.
};

/// Files and their classes. No picture has been read yet.
struct LabelledPictures {
    std::string source;  ///< The folder or list, for messages.
    std::vector<std::string> classes;
    std::vector<Example> examples;

    int size() const { return static_cast<int>(examples.size()); }
    int class_count() const { return static_cast<int>(classes.size()); }

    /// For each class, the indices of its examples.
    std::vector<std::vector<int>> by_class() const {
        std::vector<std::vector<int>> members(classes.size());
        for (int i = 0; i < size(); ++i) members.at(examples[i].label).push_back(i);
        return members;
    }
};

/// For example "1 picture" or "5 pictures".
inline std::string counted(std::size_t count, const std::string& thing) {
    const std::string plural = thing.ends_with('s') ? "es" : "s";
    return std::to_string(count) + " " + thing + (count == 1 ? "" : plural);
}

/// For example "a, b, c, d, e and 12 more".
inline std::string first_few(const std::vector<std::string>& names, std::size_t shown = 5) {
    std::string text;
    for (std::size_t i = 0; i < names.size() && i < shown; ++i) {
        text += (i == 0 ? "" : ", ") + names[i];
    }
    if (names.size() > shown) text += " and " + std::to_string(names.size() - shown) + " more";
    return text;
}

}  // namespace glassnet
