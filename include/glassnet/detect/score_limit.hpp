#pragma once

#include <vector>

#include "average_precision.hpp"

namespace glassnet {

/// One row of the handbook's table in 6.4: show the answers that score at least `limit`, and count.
/// A higher limit gives fewer false alarms, and misses more of the `real` objects.
inline PrecisionRecall precision_recall_at(const std::vector<JudgedAnswer>& answers, int real,
                                           float limit) {
    PrecisionRecall point{.score = limit, .real = real};
    for (const JudgedAnswer& answer : answers) {
        if (answer.score < limit) continue;
        point.shown += 1;
        point.correct += answer.correct ? 1 : 0;
    }
    return point;
}

}  // namespace glassnet
