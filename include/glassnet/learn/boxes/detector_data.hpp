#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../data/match_classes.hpp"
#include "../monitor.hpp"
#include "hold_out_boxes.hpp"

namespace glassnet {

/// The same pictures, with the ids that their classes have among the `known` ones of their `owner`,
/// such as "the model". Objects of other classes are left out. An empty name is an unused id, which
/// numbered classes do not count: so YOLO's 0 to 79 find COCO's ids from 1 to 90.
inline BoxedPictures with_classes(BoxedPictures data, const std::vector<std::string>& known,
                                  const std::string& owner, const Monitor& monitor = {}) {
    std::vector<std::string> names, unknown;
    std::vector<int> ids;
    for (std::size_t k = 0; k < known.size(); ++k) {
        if (known[k].empty()) continue;
        names.push_back(known[k]);
        ids.push_back(static_cast<int>(k) + 1);
    }
    const std::vector<int> places = match_classes(data.classes, names);
    const std::vector<int> counts = data.objects_by_class();
    for (std::size_t c = 0; c < places.size(); ++c) {
        if (places[c] < 0 && counts[c] > 0) unknown.push_back('"' + data.classes[c] + '"');
    }
    for (BoxedExample& example : data.examples) {
        std::erase_if(example.objects, [&](const Truth& one) { return places[one.id - 1] < 0; });
        for (Truth& object : example.objects) object.id = ids[places[object.id - 1]];
    }
    data.classes = known;
    if (unknown.empty()) return data;
    const std::string lack =
        data.source + ": " + owner + " has no class that matches " + first_few(unknown);
    if (data.object_count() == 0) {
        throw Error(lack + ". Its " + counted(names.size(), "class") + ": " + first_few(names, 10) +
                    accent_advice(unknown, names));
    }
    monitor.note(lack + "; their boxes do not count" + accent_advice(unknown, names));
    return data;
}

inline void expect_objects(const BoxedPictures& data) {
    if (data.object_count() > 0) return;
    std::string doubts;
    for (std::size_t d = 0; d < data.doubts.size() && d < 5; ++d) doubts += "\n  " + data.doubts[d];
    throw Error(data.source + ": there is not one usable box" + doubts);
}

/// What a detector is trained on. `DetectorTrainer::prepare` makes it.
struct DetectorData {
    BoxedPictures train, validation;  ///< With the same classes, and boxes in pixels.
    std::string description;          ///< Says where the validation pictures come from.
};

/// Labelling tools list classes that nobody used. A detector could not learn them.
inline BoxedPictures without_unused_classes(BoxedPictures data, const Monitor& monitor) {
    const std::vector<int> counts = data.objects_by_class();
    std::vector<std::string> used, unused;
    std::vector<int> new_ids;
    for (std::size_t c = 0; c < counts.size(); ++c) {
        (counts[c] > 0 ? used : unused).push_back(data.classes[c]);
        new_ids.push_back(static_cast<int>(used.size()));
    }
    for (BoxedExample& example : data.examples) {
        std::erase_if(example.objects, [&](const Truth& one) { return counts[one.id - 1] == 0; });
        for (Truth& object : example.objects) object.id = new_ids[object.id - 1];
    }
    if (!unused.empty()) monitor.note("left out classes without a box: " + first_few(unused));
    data.classes = std::move(used);
    return data;
}

/// The validation pictures may come from a folder inside the training data.
inline BoxedPictures without_those_in(const BoxedPictures& validation, BoxedPictures train,
                                      const Monitor& monitor) {
    std::set<std::filesystem::path> files;
    for (const BoxedExample& example : validation.examples) files.insert(example.file);
    const auto is_shared = [&](const BoxedExample& example) {
        return files.contains(example.file);
    };
    if (std::all_of(train.examples.begin(), train.examples.end(), is_shared)) {
        monitor.note("validating on the training pictures says little about new ones");
    } else if (const std::size_t shared = std::erase_if(train.examples, is_shared); shared > 0) {
        monitor.note("left " + counted(shared, "validation picture") + " out of the training data");
    }
    return train;
}

/// Validates on `validation` if it has pictures, and else on a share of `train` that is held out.
inline DetectorData split_for_training(BoxedPictures train, BoxedPictures validation,
                                       std::uint64_t seed, const Monitor& monitor = {}) {
    expect_objects(train);
    train = without_those_in(validation, std::move(train), monitor);
    train = without_unused_classes(std::move(train), monitor);
    std::string how;
    if (validation.size() > 0) {
        expect_objects(validation);
        validation =
            with_classes(std::move(validation), train.classes, "the training data", monitor);
        how = "validating on " + counted(validation.size(), "picture") + " in " + validation.source;
    } else {
        const std::vector<bool> held = hold_out(train, Random(seed));
        BoxedPictures rest{train.source, train.classes, {}, train.doubts};
        validation = {train.source, train.classes};
        for (int i = 0; i < train.size(); ++i) {
            (held[i] ? validation : rest).examples.push_back(train.examples[i]);
        }
        if (validation.object_count() > 0 && rest.object_count() > 0) {
            train = std::move(rest);
            how = "validating on " + counted(validation.size(), "picture") + " more, held out as " +
                  "the seed chose, with neighbouring frames and copies kept together";
        } else {
            validation.examples = train.examples;
            how = "too few to hold any out, so the figures are measured on these same pictures";
        }
    }
    const std::string start = counted(train.size(), "training picture") + " of " +
                              counted(train.classes.size(), "class") + " in " + train.source;
    return {std::move(train), std::move(validation), start + "; " + how};
}

}  // namespace glassnet
