#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "class_folders.hpp"
#include "hold_out.hpp"
#include "label_list.hpp"
#include "match_classes.hpp"

namespace glassnet {

/// A folder per class, or a list of files and labels.
inline LabelledPictures read_labelled_pictures(const std::filesystem::path& path,
                                               const Monitor& monitor = {}) {
    if (!std::filesystem::exists(path)) throw Error(to_utf8(path) + ": no such file or folder");
    LabelledPictures data = std::filesystem::is_directory(path) ? read_class_folders(path, monitor)
                                                                : read_label_list(path, monitor);
    if (data.examples.empty()) {
        throw Error(data.source + ": found no labelled pictures. " + classifier_layouts);
    }
    return data;
}

/// What to measure a model on: the validation split if there is one, else the test split, else all.
inline LabelledPictures read_evaluation_data(const std::filesystem::path& path,
                                             const Monitor& monitor = {}) {
    const SplitFolders splits =
        std::filesystem::is_directory(path) ? find_class_splits(path) : SplitFolders();
    return read_labelled_pictures(splits.count() > 0 ? splits.for_evaluation() : path, monitor);
}

struct TrainingData {
    enum class Split { given, held_out, none };

    LabelledPictures train;
    LabelledPictures validation;  ///< With the same classes; with `Split::none`, the same pictures.
    Split split = Split::given;

    /// Says where the validation pictures come from.
    std::string describe() const {
        const std::string pictures = counted(validation.examples.size(), "picture");
        const std::string start = counted(train.examples.size(), "training picture") + " of " +
                                  counted(train.classes.size(), "class") + " in " + train.source;
        if (split == Split::given) {
            return start + "; validating on " + pictures + " in " + validation.source;
        }
        if (split == Split::held_out) {
            return start + "; validating on " + pictures + " more, held out from each class as " +
                   "the seed chose, with neighbouring frames and copies kept together";
        }
        return start + "; too few different ones to hold any out, so the figures are measured on " +
               "the training pictures and say little about new ones";
    }
};

/// Holds out a share of each class.
inline TrainingData split_by_seed(const LabelledPictures& all, std::uint64_t seed) {
    const LabelledPictures empty{all.source, all.classes, {}};
    TrainingData data{empty, empty, TrainingData::Split::held_out};
    const std::vector<std::vector<int>> classes = all.by_class();
    for (std::size_t c = 0; c < classes.size(); ++c) {
        std::vector<std::string> names;
        for (const int i : classes[c]) names.push_back(all.examples[i].name);
        const std::vector<bool> held =
            hold_out(names, held_out_share(all.size()), Random(seed).stream(c));
        for (std::size_t k = 0; k < names.size(); ++k) {
            (held[k] ? data.validation : data.train)
                .examples.push_back(all.examples[classes[c][k]]);
        }
    }
    if (data.validation.examples.empty()) return {all, all, TrainingData::Split::none};
    return data;
}

/// Validates on `options.validation`, else on the data's own validation or test split, else on a
/// share that is held out.
inline TrainingData read_training_data(const std::filesystem::path& path,
                                       const SplitOptions& options = {},
                                       const Monitor& monitor = {}) {
    const SplitFolders splits =
        std::filesystem::is_directory(path) ? find_class_splits(path) : SplitFolders();
    if (splits.count() > 0 && !splits.train) {
        throw Error(to_utf8(path) + ": there is " + to_utf8(splits.for_evaluation()) +
                    ", but no train folder. " + classifier_layouts);
    }
    if (splits.count() == 1) {  // it may be a class after all, or have a split of another name
        std::vector<std::string> others;
        for (const std::filesystem::path& folder : list_folder(path).folders) {
            if (folder != splits.train) others.push_back(to_utf8(folder.filename()));
        }
        if (!others.empty()) {
            monitor.note(to_utf8(*splits.train) + " is taken for the training split, so these " +
                         "are passed over: " + first_few(others));
        }
    }
    LabelledPictures train = read_labelled_pictures(splits.train.value_or(path), monitor);
    if (train.class_count() < 2) {
        throw Error(train.source +
                    ": a classifier needs two classes or more, but there is only \"" +
                    train.classes[0] + "\". " + classifier_layouts);
    }

    std::map<std::string, std::string> spellings;
    for (const std::string& name : train.classes) {
        const std::string& first = spellings.emplace(loose_class_name(name), name).first->second;
        if (first == name) continue;
        monitor.note('"' + first + "\" and \"" + name +
                     "\" are two classes; if they are one, spell them alike");
    }

    LabelledPictures validation;
    if (!options.validation.empty()) validation = read_evaluation_data(options.validation, monitor);
    for (const auto& own : {splits.validation, splits.test}) {
        if (!own || validation.size() > 0) continue;
        validation = read_class_folders(*own, monitor);
        if (validation.size() == 0) monitor.note(validation.source + ": has no labelled pictures");
    }
    if (validation.size() == 0) return split_by_seed(train, options.seed);
    validation = with_classes(std::move(validation), train.classes, "the training data");
    return {std::move(train), std::move(validation), TrainingData::Split::given};
}

}  // namespace glassnet
