#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "../../io/text.hpp"
#include "../monitor.hpp"
#include "labelled_pictures.hpp"
#include "splits.hpp"

namespace glassnet {

inline constexpr const char* classifier_layouts =
    "These layouts are understood:\n"
    "  a folder for each class   DATA/cat/1.jpg  DATA/dog/2.jpg\n"
    "  the same, already split   DATA/train/cat/1.jpg  DATA/val/cat/3.jpg  (or valid, test)\n"
    "  a list of files           DATA.txt or DATA.csv, with lines such as: photos/1.jpg,cat";

/// The splits of a classifier's data; none if its subfolders are classes. A lone folder named
/// "train" with pictures directly in it is a class, as beside "bus" and "car".
inline SplitFolders find_class_splits(const std::filesystem::path& folder) {
    SplitFolders splits = find_split_folders(folder);
    if (splits.count() != 1) return splits;
    const FolderContents inside = list_folder(splits.for_evaluation());
    const bool is_class =
        std::any_of(inside.files.begin(), inside.files.end(), has_picture_extension);
    return is_class ? SplitFolders() : splits;
}

/// Whether one of these is a word of the folder's name, as "test" is of "Test_set".
inline bool has_word(const std::filesystem::path& folder, const std::vector<std::string>& words) {
    std::string name = " " + lower_case(to_utf8(folder.filename())) + " ";
    for (char& c : name) c = 'a' <= c && c <= 'z' ? c : ' ';
    return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
        return name.find(" " + word + " ") != std::string::npos;
    });
}

/// "training_set/cat" beside "test_set/cat" must not give the classes "training_set" and
/// "test_set". "bullet_train" and "test_tube" are classes, as they share no subfolder.
inline void refuse_splits_as_classes(const std::vector<std::filesystem::path>& folders) {
    for (const std::filesystem::path& train : folders) {
        if (!has_word(train, {"train", "training"})) continue;
        for (const std::filesystem::path& other : folders) {
            if (other == train ||
                !has_word(other, {"val", "valid", "validation", "test", "testing", "eval", "dev"}))
                continue;
            for (const std::filesystem::path& below : list_folder(train).folders) {
                if (!std::filesystem::exists(other / below.filename())) continue;
                throw Error(to_utf8(train) + " and " + to_utf8(other) +
                            " look like splits, not classes. Give one of them as the data, or " +
                            "name them train and val");
            }
        }
    }
}

/// A model's labels are UTF-8. A name in an old encoding is spelt as "caf\xe9", which a model file
/// can hold, and which keeps two such names apart.
inline std::string class_name_of(const std::filesystem::path& folder, const Monitor& monitor) {
    std::string name = to_utf8(folder.filename());
    if (is_utf8(name)) return name;
    monitor.note(to_utf8(folder) + ": its name is not UTF-8, so the class is called " +
                 printable(name) + "; rename the folder to choose another name");
    return printable(name);
}

/// Each subfolder that holds pictures, at any depth, is a class. The result may be empty.
inline LabelledPictures read_class_folders(const std::filesystem::path& folder,
                                           const Monitor& monitor = {}) {
    LabelledPictures data{to_utf8(folder), {}, {}};
    const FolderContents contents = list_folder(folder);
    refuse_splits_as_classes(contents.folders);
    std::vector<std::string> empty;
    for (const std::filesystem::path& below : contents.folders) {
        const std::vector<std::filesystem::path> files = picture_files(below);
        for (const std::filesystem::path& file : files) {
            std::string name = to_utf8(below.filename() / file.lexically_relative(below));
            std::replace(name.begin(), name.end(), '\\', '/');
            data.examples.push_back({file, name, data.class_count()});
        }
        if (files.empty()) {
            empty.push_back(to_utf8(below.filename()));
        } else {
            data.classes.push_back(class_name_of(below, monitor));
        }
    }
    if (data.examples.empty()) return data;

    const auto loose =
        std::count_if(contents.files.begin(), contents.files.end(), has_picture_extension);
    if (loose > 0) {
        monitor.note(data.source + ": passed over " + counted(loose, "picture") +
                     " outside the class folders");
    }
    if (!empty.empty()) {
        monitor.note(data.source + ": passed over folders with no pictures: " + first_few(empty));
    }
    return data;
}

}  // namespace glassnet
