#pragma once

#include <cmath>

#include "gallery.hpp"

namespace handbook {

/// The values at the two ends of an axis.
struct Extent {
    double low, high;

    double share(double value) const { return high > low ? (value - low) / (high - low) : 0.5; }
};

/// Graph paper of ten by ten squares, with y upwards.
class Plot {
public:
    Image picture;

    Plot(Extent x, Extent y, int width = 640, int height = 400)
        : picture(width, height), x_(x), y_(y) {
        fill_box(picture, {0, 0, width, height}, ink::white);
        for (int i = 10; i >= 0; --i) {
            const double u = std::lerp(x.low, x.high, i / 10.0),
                         v = std::lerp(y.low, y.high, i / 10.0);
            line(u, y.low, u, y.high, ink::grey, 1);
            line(x.low, v, x.high, v, ink::grey, 1);
        }
    }

    void dot(double x, double y, Colour colour, int size = 9) {
        fill_box(picture, {column(x) - size / 2, row(y) - size / 2, size, size}, colour);
    }

    void line(double x0, double y0, double x1, double y1, Colour colour, int thickness = 3) {
        const int steps = 1 + std::abs(column(x1) - column(x0)) + std::abs(row(y1) - row(y0));
        for (int i = 0; i <= steps; ++i) {
            const double t = 1.0 * i / steps;
            dot(std::lerp(x0, x1, t), std::lerp(y0, y1, t), colour, thickness);
        }
    }

    /// From x0 to x1, standing on the bottom line.
    void bar(double x0, double x1, double y, Colour colour) {
        fill_box(picture, {column(x0), row(y), column(x1) - column(x0), row(y_.low) - row(y)},
                 colour);
    }

private:
    static constexpr int margin = 16;

    static int place(double share, int pixels) {
        return margin + static_cast<int>(std::lround(share * (pixels - 2 * margin)));
    }
    int column(double x) const { return place(x_.share(x), picture.width); }
    int row(double y) const { return place(1 - y_.share(y), picture.height); }

    Extent x_, y_;
};

}  // namespace handbook
