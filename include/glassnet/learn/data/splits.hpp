#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "../../io/picture_files.hpp"

namespace glassnet {

struct SplitOptions {
    std::filesystem::path validation = {};  ///< Other data to validate on.
    std::uint64_t seed = 0;                 ///< Chooses the pictures that are held out.
};

/// The folders into which a data set's author has divided it.
struct SplitFolders {
    std::optional<std::filesystem::path> train, validation, test;

    int count() const { return (train ? 1 : 0) + (validation ? 1 : 0) + (test ? 1 : 0); }

    /// The one on which to measure a model. There must be at least one.
    std::filesystem::path for_evaluation() const {
        return validation.value_or(test.value_or(train.value_or("")));
    }
};

/// The subfolders named train, val, valid, validation or test, in any letter case.
inline SplitFolders find_split_folders(const std::filesystem::path& folder) {
    SplitFolders splits;
    for (const std::filesystem::path& below : list_folder(folder).folders) {
        const std::string name = lower_case(to_utf8(below.filename()));
        std::optional<std::filesystem::path>* split = nullptr;
        if (name == "train" || name == "training") split = &splits.train;
        if (name == "val" || name == "valid" || name == "validation") split = &splits.validation;
        if (name == "test" || name == "testing") split = &splits.test;
        if (!split) continue;
        if (split->has_value()) {
            throw Error(to_utf8(**split) + " and " + to_utf8(below) +
                        " name the same split; merge them, or rename one");
        }
        *split = below;
    }
    return splits;
}

}  // namespace glassnet
