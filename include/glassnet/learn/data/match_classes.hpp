#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "../../io/picture_files.hpp"
#include "../../io/text.hpp"
#include "labelled_pictures.hpp"

namespace glassnet {

/// The value of a name such as "17", "017" or a spreadsheet's "17.0" or "17,0"; otherwise -1.
inline int as_class_index(std::string name) {
    if (name.ends_with(".0") || name.ends_with(",0")) name.resize(name.size() - 2);
    const bool is_number = !name.empty() && name.size() <= 9 &&
                           name.find_first_not_of(decimal_digits) == std::string::npos;
    return is_number ? std::stoi(name) : -1;
}

/// "Tabby_cat", as a folder might be named, is the same class as "tabby cat".
inline std::string loose_class_name(std::string name) {
    name = std::string(without_blanks(name));
    std::replace(name.begin(), name.end(), '_', ' ');
    const int number = as_class_index(name);
    return number >= 0 ? std::to_string(number) : lower_case(name);
}

/// For each of `names`, its place among the `known` classes, or -1. An exact match comes first, and
/// a name that fits two classes fits none. Numbers are indices, from 0, if all the names are
/// numbers and not all of them name a class, and the known classes are not just numbers themselves.
inline std::vector<int> match_classes(const std::vector<std::string>& names,
                                      const std::vector<std::string>& known) {
    std::map<std::string, std::vector<int>> exact, loose;
    for (int k = 0; k < static_cast<int>(known.size()); ++k) {
        exact[known[k]].push_back(k);
        loose[loose_class_name(known[k])].push_back(k);
    }
    std::vector<int> places;
    for (const std::string& name : names) {
        const auto& fits = exact.contains(name) ? exact[name] : loose[loose_class_name(name)];
        places.push_back(fits.size() == 1 ? fits[0] : -1);
    }
    const auto all_numbers = [](const std::vector<std::string>& all) {
        return std::all_of(all.begin(), all.end(),
                           [](const std::string& name) { return as_class_index(name) >= 0; });
    };
    const bool all_named = std::find(places.begin(), places.end(), -1) == places.end();
    if (all_named || !all_numbers(names) || all_numbers(known)) return places;
    for (std::size_t n = 0; n < names.size(); ++n) {
        const int index = as_class_index(names[n]);
        places[n] = index < static_cast<int>(known.size()) ? index : -1;
    }
    return places;
}

/// Names that look the same can differ, since "é" is either one character or "e" and an accent.
/// Says so if any of these names has such a loose accent; otherwise it is empty.
inline std::string accent_advice(std::vector<std::string> names,
                                 const std::vector<std::string>& known) {
    names.insert(names.end(), known.begin(), known.end());
    for (const std::string& name : names) {
        // How they begin in UTF-8: Latin, Greek and Cyrillic accents, Korean jamo, Japanese marks.
        for (const char* loose : {"\xCC", "\xE1\x85", "\xE3\x82\x99", "\xE3\x82\x9A"}) {
            if (name.find(loose) == std::string::npos) continue;
            return ". The accents of " + name + " are separate characters, as macOS may write " +
                   "them, so it only matches a name that is written so too";
        }
    }
    return "";
}

/// The same pictures, labelled with the `known` classes of their `owner`, such as "the model".
inline LabelledPictures with_classes(LabelledPictures data, const std::vector<std::string>& known,
                                     const std::string& owner) {
    const std::vector<int> places = match_classes(data.classes, known);
    std::vector<std::string> unknown;
    for (int c = 0; c < data.class_count(); ++c) {
        if (places[c] < 0) unknown.push_back('"' + data.classes[c] + '"');
    }
    if (!unknown.empty()) {
        throw Error(data.source + ": " + owner + " has no class that matches " +
                    first_few(unknown) + ". Its " + counted(known.size(), "class") +
                    ", numbered from 0: " + first_few(known, 10) + accent_advice(unknown, known));
    }
    for (Example& example : data.examples) example.label = places.at(example.label);
    data.classes = known;
    return data;
}

}  // namespace glassnet
