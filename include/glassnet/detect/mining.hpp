#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "../core/finite.hpp"
#include "matching.hpp"
#include "suppression.hpp"

namespace glassnet {

/// Hard-negative mining. Nearly all anchors are background, and so easy that their sum would drown
/// the few objects. So a picture teaches only with its objects' anchors (the positives) and the
/// background anchors (negatives) that the network gets most wrong:
///
///   negatives = max(min_negatives, negatives_per_positive * positives)
///
/// The minimum is what lets a picture without objects teach something.
struct HardNegativeMining {
    int negatives_per_positive = 3;
    int min_negatives = 3;

    /// The anchors to learn from: the positives, then the negatives from the hardest down.
    /// `losses[a]` is anchor a's class loss.
    std::vector<int> choose(const std::vector<int>& matches,
                            const std::vector<double>& losses) const {
        struct Negative {
            double score;
            int anchor;
        };
        std::vector<int> chosen;
        std::vector<Negative> negatives;
        for (int a = 0; a < static_cast<int>(matches.size()); ++a) {
            // NaN ranks hardest, so that a network that has diverged shows in the loss.
            const double hardness = is_finite(losses[a]) ? losses[a] : 1e300;
            if (matches[a] >= 0) chosen.push_back(a);
            if (matches[a] == background_anchor) negatives.push_back({hardness, a});
        }
        const int positives = static_cast<int>(chosen.size());
        const int wanted = (std::max)(min_negatives, negatives_per_positive * positives);

        sort_by_score(negatives);
        if (std::cmp_greater(negatives.size(), wanted)) negatives.resize(wanted);
        for (const Negative& negative : negatives) chosen.push_back(negative.anchor);
        return chosen;
    }
};

}  // namespace glassnet
