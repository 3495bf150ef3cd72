#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <ostream>
#include <string>
#include <vector>

#include "../core/shape.hpp"

namespace glassnet {

/// One slope, found in two ways.
struct SlopeComparison {
    static constexpr int all_at_once = -1;

    int index;        ///< Of the number that was nudged, or `all_at_once`.
    double expected;  ///< By nudging it and running the forward pass again.
    double computed;  ///< By the backward pass.
    bool agrees;
};

/// A gradient that is wrong.
struct GradientFault {
    std::string layer;   ///< Such as "layer 2 (Dense)"; empty for a lone function.
    std::string tensor;  ///< Such as "weight", or "input".
    Shape shape;
    std::vector<SlopeComparison> slopes;
    std::string hint;  ///< The likely cause.
};

/// What a gradient check found. Test it with `if`, and print it with `<<`.
struct GradientReport {
    int compared = 0;  ///< How many slopes.
    std::vector<GradientFault> faults;

    bool passed() const { return faults.empty(); }
    explicit operator bool() const { return passed(); }
};

/// Where the i-th value lies in a tensor, such as "[1, 0, 2]".
inline std::string position(int i, const Shape& shape) {
    Shape place = shape;
    for (int axis = shape.rank - 1; axis >= 0; --axis) {
        place.sizes[axis] = i % shape[axis];
        i /= shape[axis];
    }
    return to_string(place);
}

/// The fault with a table of its first few wrong slopes, and two right ones for contrast.
inline std::string to_string(const GradientFault& fault) {
    std::string text = fault.layer.empty() ? "The" : "In " + fault.layer + ", the";
    text += " gradient of " + fault.tensor + " is wrong.\n";
    if (!fault.slopes.empty()) text += "  at                      expected      computed\n";
    int wrong_left = 6, right_left = 2;
    for (const SlopeComparison& slope : fault.slopes) {
        if ((slope.agrees ? right_left : wrong_left)-- <= 0) continue;
        const bool single = slope.index != SlopeComparison::all_at_once;
        const std::string at = single ? position(slope.index, fault.shape) : "all at once";
        std::array<char, 128> line{};
        std::snprintf(line.data(), line.size(), "  %-18s %13.6g %13.6g%s\n", at.c_str(),
                      slope.expected, slope.computed, slope.agrees ? "" : "   <- wrong");
        text += line.data();
    }
    return text + "  Hint: " + fault.hint + "\n";
}

inline std::string to_string(const GradientReport& report) {
    if (report.passed()) {
        return "Gradient check passed: " + std::to_string(report.compared) + " slopes agree.\n";
    }
    std::string text = "Gradient check FAILED. Expected slopes come from nudging a number and ";
    text += "running forward\nagain; computed ones come from backward.\n";
    for (const GradientFault& fault : report.faults) text += "\n" + to_string(fault);
    return text;
}

inline std::ostream& operator<<(std::ostream& out, const GradientReport& report) {
    return out << to_string(report);
}

}  // namespace glassnet
