#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "image.hpp"

namespace glassnet {

/// A rectangle of whole pixels: its top-left pixel and its size.
struct PixelBox {
    int x = 0, y = 0, w = 0, h = 0;

    bool operator==(const PixelBox&) const = default;
};

/// One number for each pixel, such as its brightness. Rows run from the top.
template <class T>
struct Plane {
    int width = 0;
    int height = 0;
    std::vector<T> values;

    /// All zeros.
    Plane(int columns, int rows) : width(columns), height(rows) {
        expect_image_size(width, height);
        values.resize(size());
    }

    int size() const { return width * height; }

    /// The i-th value, counted row by row.
    T& operator[](int i) { return values[i]; }
    T operator[](int i) const { return values[i]; }

    /// Row first, as in a tensor.
    T& operator()(int y, int x) { return values[offset(y, x)]; }
    T operator()(int y, int x) const { return values[offset(y, x)]; }

    bool inside(int y, int x) const { return 0 <= y && y < height && 0 <= x && x < width; }

    /// A copy of one rectangle.
    Plane crop(const PixelBox& box) const {
        if (!inside(box.y, box.x) || box.w > width - box.x || box.h > height - box.y) {
            throw Error("Plane: the crop reaches outside the picture");
        }
        Plane part(box.w, box.h);
        for (int y = 0; y < box.h; ++y)
            for (int x = 0; x < box.w; ++x) part(y, x) = (*this)(box.y + y, box.x + x);
        return part;
    }

    double mean() const {
        double sum = 0;
        for (const T value : values) sum += value;
        return sum / size();
    }

    bool operator==(const Plane&) const = default;

private:
    int offset(int y, int x) const {
        assert(inside(y, x) && "a pixel lies outside the plane");
        return y * width + x;
    }
};

/// A yes (1) or a no (0) for each pixel. So its mean is the share of pixels that are on.
using Mask = Plane<std::uint8_t>;

}  // namespace glassnet
