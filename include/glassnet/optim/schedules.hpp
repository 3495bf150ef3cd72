#pragma once

#include <cmath>
#include <numbers>

#include "../core/error.hpp"

/// Long strides find the valley and short ones find its floor. A schedule gives the share of the
/// full learning rate to use at a step, counted from 0. It remembers nothing, and two can be
/// multiplied:
///
///   optimiser.rate = 0.003 * schedule::warm_up(step, 100) * schedule::cosine(step, steps);
namespace glassnet::schedule {

inline double constant(int /*step*/) { return 1; }

/// Falls by `factor` after every `period` steps.
inline double step_decay(int step, int period, double factor = 0.1) {
    if (period < 1) throw Error("step_decay: the period must be at least 1");
    const int falls = step / period;
    return std::pow(factor, falls);
}

/// Half a cosine wave from `first` at step 0 to `last` at step `steps`, where it stays.
inline double cosine(double step, double steps, double first = 1, double last = 0) {
    if (step >= steps) return last;
    return last + (first - last) * (1 + std::cos(std::numbers::pi * step / steps)) / 2;
}

/// Rises evenly to 1 over the first `steps` steps, while the gradients are still wild.
inline double warm_up(int step, int steps) { return step < steps ? (step + 1.0) / steps : 1; }

/// Rises from 1/25 to 1 over the share `rising` of the steps, then falls to almost nothing.
inline double one_cycle(int step, int steps, double rising = 0.3) {
    const double first = 1.0 / 25, last = first / 10'000;
    const double peak = std::fmax(rising * steps - 1, 0);
    if (step <= peak) return cosine(step, peak, first, 1);
    return cosine(step - peak, steps - 1 - peak, 1, last);
}

}  // namespace glassnet::schedule
