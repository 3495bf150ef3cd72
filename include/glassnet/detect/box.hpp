#pragma once

#include <algorithm>

namespace glassnet {

/// An upright rectangle: its top-left corner and its size, in pixels or in fractions of a picture.
struct Box {
    double x = 0, y = 0, w = 0, h = 0;

    static Box from_corners(double left, double top, double right, double bottom) {
        return {left, top, right - left, bottom - top};
    }
    static Box from_centre(double cx, double cy, double width, double height) {
        return {cx - width / 2, cy - height / 2, width, height};
    }

    double right() const { return x + w; }
    double bottom() const { return y + h; }
    double centre_x() const { return x + w / 2; }
    double centre_y() const { return y + h / 2; }
    double area() const { return w * h; }

    /// True for a line, a point, or a box whose corners are swapped.
    bool empty() const { return !(w > 0 && h > 0); }

    /// From fractions to pixels, scale by the picture's width and height.
    Box scaled(double across, double down) const {
        return {x * across, y * down, w * across, h * down};
    }

    bool operator==(const Box&) const = default;
};

/// The part that two boxes share; all zeros if there is none.
inline Box intersection(const Box& a, const Box& b) {
    const Box shared =
        Box::from_corners((std::max)(a.x, b.x), (std::max)(a.y, b.y),
                          (std::min)(a.right(), b.right()), (std::min)(a.bottom(), b.bottom()));
    return shared.empty() ? Box{} : shared;
}

/// Intersection over union: 1 for equal boxes, 0 for boxes apart. Handbook 6.3.
///
///   IoU = shared area / (area of a + area of b - shared area)
inline double iou(const Box& a, const Box& b) {
    const double shared = intersection(a, b).area();
    return shared > 0 ? shared / (a.area() + b.area() - shared) : 0;
}

/// How much of `box` lies inside `region`, from 0 to 1.
inline double share_inside(const Box& box, const Box& region) {
    const double shared = intersection(box, region).area();
    return shared > 0 ? shared / box.area() : 0;
}

}  // namespace glassnet
