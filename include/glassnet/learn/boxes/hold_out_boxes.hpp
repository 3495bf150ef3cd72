#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../data/hold_out.hpp"
#include "boxed_pictures.hpp"

namespace glassnet {

/// Whether every class keeps half of its objects, and all but the rarest give up some.
inline bool is_fair(const BoxedPictures& data, const std::vector<bool>& held) {
    const std::vector<int> all = data.objects_by_class();
    std::vector<int> taken(all.size());
    for (int i = 0; i < data.size(); ++i)
        for (const Truth& object : data.examples[i].objects)
            taken[object.id - 1] += held[i] && !object.crowd;
    for (std::size_t c = 0; c < all.size(); ++c) {
        if (2 * taken[c] > all[c] || (taken[c] == 0 && all[c] >= 5)) return false;
    }
    return true;
}

/// The examples, grouped by the rarest class in each picture or in any copy of it.
inline std::map<int, std::vector<int>> by_rarest_class(const BoxedPictures& data) {
    const std::vector<int> counts = data.objects_by_class();
    std::map<std::string, int> rarest;  // 0 while no object has been seen
    for (const BoxedExample& example : data.examples) {
        int& id = rarest[original_picture(example.name)];
        for (const Truth& object : example.objects) {
            if (id == 0 || counts[object.id - 1] < counts[id - 1]) id = object.id;
        }
    }
    std::map<int, std::vector<int>> groups;
    for (int i = 0; i < data.size(); ++i) {
        groups[rarest[original_picture(data.examples[i].name)]].push_back(i);
    }
    return groups;
}

/// Which pictures to validate on. One stretch of the sorted names leaks least. But where classes
/// were filmed one after the other, it would take one whole; then each gives a stretch of its own.
inline std::vector<bool> hold_out(const BoxedPictures& data, const Random& random) {
    const double share = held_out_share(data.size());
    std::vector<std::string> names;
    names.reserve(data.examples.size());
    for (const BoxedExample& example : data.examples) names.push_back(example.name);
    for (int attempt = 0; attempt < 8; ++attempt) {
        std::vector<bool> held = hold_out(names, share, random.stream(attempt));
        if (is_fair(data, held)) return held;
    }

    std::vector<bool> held(names.size());
    for (const auto& [id, members] : by_rarest_class(data)) {
        std::vector<std::string> own;
        for (const int i : members) own.push_back(names[i]);
        const std::vector<bool> chosen = hold_out(own, share, random.stream(id));
        for (std::size_t k = 0; k < members.size(); ++k) held[members[k]] = chosen[k];
    }
    return held;
}

}  // namespace glassnet
