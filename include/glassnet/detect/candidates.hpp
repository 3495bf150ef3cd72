#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "predictions.hpp"
#include "suppression.hpp"

namespace glassnet {

/// A class at an anchor that may be worth reporting.
template <std::floating_point T>
struct Candidate {
    T logit;
    int anchor, id;

    /// Better first: the higher logit, then the earlier anchor and class.
    bool operator<(const Candidate& other) const {
        return std::tie(other.logit, anchor, id) < std::tie(logit, other.anchor, other.id);
    }
};

/// The sigmoid only ever rises, so it can be undone on the limit once, instead of being applied to
/// 172,530 logits:
///   sigmoid(x) >= p   exactly when   x >= log(p / (1 - p))
/// The limit is set a shade low, so that rounding loses no box that scores just p.
template <std::floating_point T>
T logit_limit(float min_score) {
    const double p = min_score * (1 - 1e-6);
    return p > 0 ? static_cast<T>(std::log(p / (1 - p))) : std::numeric_limits<T>::lowest();
}

/// The `count` best candidates of picture n that reach the score limit, best first.
/// `labels[id - 1]` names a class; ids without a name are passed over.
template <std::floating_point T>
std::vector<Candidate<T>> best_candidates(const Predictions<T>& predictions, int n,
                                          const std::vector<std::string>& labels,
                                          const DetectOptions& options, std::size_t count) {
    std::vector<Candidate<T>> best;
    T limit = logit_limit<T>(options.min_score);
    const int anchors = predictions.anchors(), classes = predictions.classes();
    for (int anchor = 0; anchor < anchors; ++anchor) {
        const std::span<const T> logits = predictions.logits(n, anchor);
        const std::size_t first = best.size();
        for (int id = 1; id <= classes; ++id) {
            if (logits[id] >= limit && !labels[id - 1].empty()) {
                best.push_back({logits[id], anchor, id});
            }
        }
        if (options.class_blind && best.size() > first) {  // only this anchor's best class
            best[first] = *std::min_element(best.data() + first, best.data() + best.size());
            best.resize(first + 1);
        }
        if (best.size() >= 2 * count) {  // drop the worse half, and admit nothing as bad again
            std::nth_element(best.data(), best.data() + count, best.data() + best.size());
            limit = best[count].logit;
            best.resize(count);
        }
    }
    std::sort(best.begin(), best.end());
    best.resize((std::min)(best.size(), count));
    return best;
}

}  // namespace glassnet
