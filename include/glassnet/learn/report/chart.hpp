#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "html.hpp"

namespace glassnet::html {

struct Curve {
    std::string name;
    std::vector<double> x = {}, y = {};
};

struct ChartOptions {
    std::string x_name;
    bool x_percent = false;  ///< The values are shares; otherwise x counts something.
    bool y_percent = false;
    std::optional<double> mark = {};  ///< Where to draw a dashed upright line.
};

/// Maps values to pixels. Its ends are multiples of a round step: 1, 2 or 5 times a power of ten.
struct Axis {
    double low, high, step;
    bool is_percent;

    Axis(double least, double most, double smallest_step, bool as_percent)
        : is_percent(as_percent) {
        const double rough = std::fmax((most - least) / 6, smallest_step);
        const double power = std::pow(10.0, std::floor(std::log10(rough) + 1e-9));
        step = 10 * power;
        for (const double factor : {5.0, 2.0, 1.0}) {
            if (factor * power >= 0.999 * rough) step = factor * power;
        }
        high = std::fmax(std::ceil(most / step - 1e-9), 1) * step;
        low = std::fmin(std::floor(least / step + 1e-9) * step, high - step);
    }

    int steps() const { return static_cast<int>(std::lround((high - low) / step)); }

    std::string pixel(double value, double first, double last) const {
        return fixed(first + (last - first) * (value - low) / (high - low), 1);
    }

    std::string label(double value) const {
        const int decimals = static_cast<int>(std::fmax(0, std::ceil(-std::log10(step) - 1e-9)));
        return is_percent ? percent(value, 0) : fixed(value, decimals);
    }
};

/// A line chart in SVG, with its legend.
inline std::string chart(const std::vector<Curve>& curves, const ChartOptions& options) {
    double right = 0, bottom = options.y_percent ? 1 : 0, top = 0;
    for (const Curve& curve : curves) {
        for (const double x : curve.x) right = std::fmax(right, x);
        for (const double y : curve.y) bottom = std::fmin(bottom, y);
        for (const double y : curve.y) top = std::fmax(top, y);
    }
    const Axis across(0, right, options.x_percent ? 0.01 : 1, options.x_percent);
    const Axis up(bottom, top, 0.01, options.y_percent);
    const auto x_at = [&](double x) { return across.pixel(x, 46, 462); };
    const auto y_at = [&](double y) { return up.pixel(y, 220, 10); };

    std::string svg, legend;
    for (int k = 0; k <= up.steps(); ++k) {
        const double y = up.low + k * up.step;
        svg += tag("line", "", "x1=46 x2=462 y1=" + y_at(y) + " y2=" + y_at(y));
        svg += tag("text", up.label(y), "text-anchor=end x=38 dy=4 y=" + y_at(y));
    }
    for (int k = 0; k <= across.steps(); ++k) {
        const double x = across.low + k * across.step;
        svg += tag("text", across.label(x), "text-anchor=middle y=238 x=" + x_at(x));
    }
    svg += tag("text", escape(options.x_name), "text-anchor=middle x=254 y=256");
    if (options.mark) {
        const std::string x = x_at(*options.mark);
        svg += tag("line", "", "class=mark y1=10 y2=220 x1=" + x + " x2=" + x);
    }
    for (std::size_t c = 0; c < curves.size(); ++c) {
        const Curve& curve = curves[c];
        const std::string colour = "style=\"color:var(--c" + std::to_string(c % 3) + ")\"";
        std::string points, dots;
        for (std::size_t i = 0; i < curve.x.size(); ++i) {
            const std::string x = x_at(curve.x[i]), y = y_at(curve.y.at(i));
            points += x + "," + y + " ";
            if (curve.x.size() <= 31) dots += tag("circle", "", "r=3 cx=" + x + " cy=" + y);
        }
        svg += tag("g", tag("polyline", "", "points=\"" + points + "\"") + dots, colour);
        legend += tag("span", "&#9679; " + escape(curve.name), colour) + " ";
    }
    return tag("svg", svg, "viewBox=\"0 0 480 260\" role=img") + tag("p", legend, "class=legend");
}

}  // namespace glassnet::html
