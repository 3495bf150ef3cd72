#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "../core/ranking.hpp"
#include "nearest_neighbours.hpp"

/// Scores sum to 1, so a model of five flowers calls even a tractor some flower, perhaps with a
/// high score. But a tractor's fingerprint is far from every example's. Handbook 7.2 and 8.2.
namespace glassnet {

/// Why a classifier is unsure of its answer, if it is.
enum class Doubt { none, low_score, unfamiliar };

/// The handbook's: below this score, an answer is "unsure".
inline constexpr float sure_score = 0.7F;

/// How similar a picture must be to some example, to count as familiar: as similar as 19 in 20 of
/// the examples are to their own nearest neighbour. Up to 100 of them are tried.
///
/// Frames of one video are all nearly alike, and would set a limit that no new picture meets.
/// So it is never above `highest`.
inline double familiarity_limit(const NearestNeighbours& taught, double highest = 0.5) {
    const int count = static_cast<int>(taught.labels.size()), tried = (std::min)(count, 100);
    if (count < 2) return 0;
    std::vector<double> nearest;
    for (int t = 0; t < tried; ++t) {
        const int n = t * count / tried;
        const std::span<const float> x(&taught.examples(n, 0), taught.examples.channels());
        nearest.push_back(taught.nearest(x, n)[0].similarity);
    }
    const int last_familiar = highest_first(nearest)[tried - 1 - tried / 20];
    return std::clamp(nearest[last_familiar], 0.0, highest);
}

/// Whether some example is at least that similar to x, which has length 1. Without examples there
/// is no telling, and all counts as familiar.
inline bool is_familiar(const NearestNeighbours& taught, std::span<const float> x, double limit) {
    for (int n = 0; n < static_cast<int>(taught.labels.size()); ++n) {
        if (taught.similarity(n, x) >= limit) return true;
    }
    return taught.labels.empty();
}

}  // namespace glassnet
