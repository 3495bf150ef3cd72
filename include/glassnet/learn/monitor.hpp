#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "../core/error.hpp"

namespace glassnet {

/// A measurement of a model, such as {"top1", 0.92}.
struct Figure {
    std::string name;
    double value;

    bool operator==(const Figure&) const = default;
};

using Figures = std::vector<Figure>;

inline double figure(const Figures& figures, std::string_view name) {
    for (const Figure& one : figures) {
        if (one.name == name) return one.value;
    }
    throw Error("there is no figure named " + std::string(name));
}

struct EpochResult {
    int epoch = 0;       ///< Counted from 1. Epoch 0 is the start, before any step.
    double loss = 0;     ///< The mean over the epoch's training pictures.
    double seconds = 0;  ///< Validation included.
    int best_epoch = 0;  ///< The one whose model is kept, so far.
    Figures figures;     ///< On the validation pictures.
};

struct Headway {
    std::string stage;  ///< Such as "reading" or "epoch 2 of 10".
    int done = 0, total = 0;
    double seconds_left = -1;  ///< In the whole training run; negative in other stages.
};

/// For example "42 s", "7 min" or "2 h 5 min".
inline std::string duration_text(double seconds) {
    const long long minutes = std::llround(seconds / 60);
    if (seconds < 100) return std::to_string(std::llround(seconds)) + " s";
    if (minutes < 60) return std::to_string(minutes) + " min";
    return std::to_string(minutes / 60) + " h " + std::to_string(minutes % 60) + " min";
}

/// Thrown when `Monitor::should_stop` has said yes.
struct Stopped : Error {
    Stopped() : Error("stopped on request") {}
};

/// How a long job talks to its caller, always on the caller's thread. Set the parts that you want.
struct Monitor {
    std::function<void(const std::string&)> note = [](const std::string&) {};
    std::function<void(const Headway&)> progress = [](const Headway&) {};
    std::function<void(const EpochResult&)> epoch = [](const EpochResult&) {};
    std::function<bool()> should_stop = [] { return false; };

    /// Jobs call this wherever it is safe to stop.
    void advance(const Headway& now) const {
        progress(now);
        if (should_stop()) throw Stopped();
    }
};

}  // namespace glassnet
