#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <vector>

#include "../../core/random.hpp"
#include "../../io/picture_files.hpp"

/// Chooses pictures to validate on. Picking them one by one would flatter the model: the next frame
/// of a video is nearly the same picture. So one unbroken stretch of the sorted names is held out.
namespace glassnet {

/// The name without its extension, and without what Roboflow adds to each augmented copy:
/// "a/frame7_jpg.rf.3f9c.jpg" gives "a/frame7".
inline std::string original_picture(const std::string& name) {
    const std::size_t copy = name.rfind(".rf.");
    if (copy == std::string::npos) return name.substr(0, name.rfind('.'));
    const std::string stem = name.substr(0, copy);
    const std::size_t mark = stem.rfind('_');
    const bool was_extension =
        mark != std::string::npos && is_picture_extension("." + stem.substr(mark + 1));
    return was_extension ? stem.substr(0, mark) : stem;
}

/// Whether two names differ in nothing but a counter, as "clip2_0017" and "clip2_0018" do.
inline bool in_one_sequence(const std::string& a, const std::string& b) {
    const auto without_counter = [](const std::string& name) {
        const std::size_t last = name.find_last_of(decimal_digits);
        if (last == std::string::npos) return name;
        return name.substr(0, name.find_last_not_of(decimal_digits, last) + 1) + '/' +
               name.substr(last + 1);
    };
    return without_counter(a) == without_counter(b);
}

/// A fifth, but more than 2,000 pictures would cost more time than their precision is worth.
inline double held_out_share(int pictures) { return std::fmin(0.2, 2000.0 / pictures); }

/// Which of these pictures to hold out: about `share` of them, and never all. The stretch begins
/// and ends between two sequences where it can, and never between copies of one picture.
inline std::vector<bool> hold_out(const std::vector<std::string>& names, double share,
                                  Random random) {
    const int count = static_cast<int>(names.size());
    const int wanted = (std::max)(count >= 3 ? 1 : 0, static_cast<int>(std::lround(share * count)));
    std::vector<bool> held(count);
    if (wanted == 0) return held;

    std::vector<int> order(count);
    for (int i = 0; i < count; ++i) order[i] = i;
    sort_naturally(order, [&](int i) { return original_picture(names[i]); });

    // What it costs to cut before position p, `ideal` being the place that we would like. The
    // positions lie on a ring, so that every picture has the same chance.
    const auto cost = [&](int p, int ideal) {
        const std::string before = original_picture(names[order[(p + count - 1) % count]]);
        const std::string after = original_picture(names[order[p % count]]);
        if (before == after) return 4 * count;
        return std::abs(p - ideal) + (in_one_sequence(before, after) ? wanted : 0);
    };
    const auto cheapest_cut = [&](int first, int last, int ideal) {
        int best = -1, lowest = 4 * count;
        for (int p = first; p <= last; ++p) {
            const int here = cost(p, ideal);
            if (here >= lowest) continue;
            best = p;
            lowest = here;
        }
        return best;
    };
    const int drawn = count + random.below(count);
    const int begin = cheapest_cut(drawn - count / 2, drawn + count / 2, drawn);
    if (begin < 0) return held;  // all are copies of one picture
    const int end = cheapest_cut(begin + (wanted + 1) / 2, begin + count / 2, begin + wanted);
    for (int p = begin; p < end; ++p) held[order[p % count]] = true;
    return held;
}

}  // namespace glassnet
