#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "../../io/picture_files.hpp"
#include "labelled_pictures.hpp"

namespace glassnet {

/// The value of a name such as "17", "017" or a spreadsheet's "17.0"; otherwise -1.
inline int as_class_index(std::string name) {
    if (name.ends_with(".0")) name.resize(name.size() - 2);
    const bool is_number = !name.empty() && name.size() <= 9 &&
                           name.find_first_not_of(decimal_digits) == std::string::npos;
    return is_number ? std::stoi(name) : -1;
}

/// "Tabby_cat", as a folder might be named, is the same class as "tabby cat".
inline std::string loose_class_name(std::string name) {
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
                    ", numbered from 0: " + first_few(known, 10));
    }
    for (Example& example : data.examples) example.label = places.at(example.label);
    data.classes = known;
    return data;
}

}  // namespace glassnet
