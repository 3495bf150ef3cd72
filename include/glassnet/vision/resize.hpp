#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "image.hpp"

/// Resizing as Pillow does it, to the last bit, since that is what the networks were trained on.
///
/// Each new pixel is a weighted average of the old ones around its centre: first along the rows,
/// then down the columns. When a picture shrinks, the filter widens by as much, so that every old
/// pixel counts and fine patterns blur instead of turning into false ones.
namespace glassnet {

enum class Filter { bilinear, bicubic };

/// The part of the source that is stretched over the new picture. Edges may lie between pixels.
struct SourceBox {
    float left, top, right, bottom;
};

/// One axis of a resize: the stretch from `begin` to `end` becomes `size` pixels. Only `kept` of
/// them, from `first` on, are computed, which saves the work that a crop would throw away.
struct ResizeAxis {
    float begin, end;
    std::int64_t size, first;
    int kept;
};

namespace resizing {

/// The weight of an old pixel whose centre is `distance` away from the new one's.
inline double kernel(Filter filter, double distance) {
    const double d = std::abs(distance), a = -0.5;
    if (filter == Filter::bilinear) return d < 1 ? 1 - d : 0;
    if (d < 1) return ((a + 2) * d - (a + 3)) * d * d + 1;
    return d < 2 ? (((d - 5) * d + 8) * d - 4) * a : 0;
}

/// Weights are whole numbers in which 2^22 stands for 1. Sums start at a half, so that they round.
inline constexpr int fraction_bits = 22, half = 1 << (fraction_bits - 1);

inline std::uint8_t to_byte(int sum) {
    return static_cast<std::uint8_t>(std::clamp(sum >> fraction_bits, 0, 255));
}

/// The old pixels from which one new pixel is made.
struct Taps {
    int first;
    std::vector<int> weights;

    int count() const { return static_cast<int>(weights.size()); }
};

inline std::vector<Taps> find_taps(const ResizeAxis& axis, int old_size, Filter filter) {
    const double scale =
        static_cast<double>(axis.end - axis.begin) / static_cast<double>(axis.size);
    const double widening = (std::max)(scale, 1.0), narrowing = 1 / widening;
    const double reach = filter == Filter::bicubic ? 2 * widening : widening;
    std::vector<Taps> all(axis.kept);
    std::vector<double> exact;
    for (int i = 0; i < axis.kept; ++i) {
        const double centre = axis.begin + (static_cast<double>(axis.first + i) + 0.5) * scale;
        const int first = (std::max)(static_cast<int>(std::floor(centre - reach + 0.5)), 0);
        const int end = (std::min)(static_cast<int>(std::floor(centre + reach + 0.5)), old_size);
        exact.clear();
        double total = 0;
        for (int j = first; j < end; ++j) {
            exact.push_back(kernel(filter, (j - centre + 0.5) * narrowing));
            total += exact.back();
        }
        all[i].first = first;
        all[i].weights.reserve(exact.size());
        for (const double weight : exact) {
            const double scaled = weight / total * (1 << fraction_bits);
            all[i].weights.push_back(static_cast<int>(std::lround(scaled)));
        }
    }
    return all;
}

/// new[y,x] = sum_j weight[x,j] * old[y, first[x] + j]
inline Image across(const ImageView& old, const std::vector<Taps>& columns) {
    Image image(static_cast<int>(columns.size()), old.height);
    const std::ptrdiff_t step = old.bytes_per_pixel();
    const std::ptrdiff_t r = old.byte_of(0), g = old.byte_of(1), b = old.byte_of(2);
    for (int y = 0; y < image.height; ++y) {
        const std::uint8_t* row = old.row(y);
        std::uint8_t* to = image.row(y);
        for (const Taps& taps : columns) {
            const std::uint8_t* pixel = row + taps.first * step;
            int red = half, green = half, blue = half;
            for (const int weight : taps.weights) {
                red += weight * pixel[r];
                green += weight * pixel[g];
                blue += weight * pixel[b];
                pixel += step;
            }
            *to++ = to_byte(red);
            *to++ = to_byte(green);
            *to++ = to_byte(blue);
        }
    }
    return image;
}

/// new[y,x] = sum_j weight[y,j] * old[first[y] + j, x], where `old` begins at row `top`.
/// Bytes go in runs of a fixed length, which compilers turn into vector instructions.
inline Image down(Image old, int top, const std::vector<Taps>& rows) {
    constexpr int run = 16;
    const std::size_t row_bytes = std::size_t{3} * old.width;
    old.pixels.resize(old.pixels.size() + run);  // the last run may reach past the last row
    Image image(old.width, static_cast<int>(rows.size()));
    for (int y = 0; y < image.height; ++y) {
        for (std::size_t start = 0; start < row_bytes; start += run) {
            std::array<int, run> sums;
            sums.fill(half);
            for (int j = 0; j < rows[y].count(); ++j) {
                const std::uint8_t* from = old.row(rows[y].first + j - top) + start;
                for (int k = 0; k < run; ++k) sums[k] += rows[y].weights[j] * from[k];
            }
            const auto used = (std::min)(std::size_t{run}, row_bytes - start);
            std::transform(sums.begin(), sums.begin() + used, image.row(y) + start, to_byte);
        }
    }
    return image;
}

inline void expect_inside(const ResizeAxis& axis, int old_size) {
    const bool box =
        0 <= axis.begin && axis.begin < axis.end && axis.end <= static_cast<float>(old_size);
    if (!box) throw Error("resize: the source box is empty or reaches outside the picture");
    if (axis.first < 0 || axis.first + axis.kept > axis.size) {
        throw Error("resize: the crop reaches outside the resized picture");
    }
}

}  // namespace resizing

/// Resizes and crops in one step.
inline Image resize(const ImageView& picture, const ResizeAxis& x, const ResizeAxis& y,
                    Filter filter) {
    using namespace resizing;
    expect_image_size(x.kept, y.kept);
    expect_inside(x, picture.width);
    expect_inside(y, picture.height);
    const std::vector<Taps> columns = find_taps(x, picture.width, filter);
    const std::vector<Taps> rows = find_taps(y, picture.height, filter);
    const int top = rows.front().first, bottom = rows.back().first + rows.back().count();
    const ImageView needed = picture.crop(0, top, picture.width, bottom - top);
    // A very tall strip is shortened first, or the picture between the two passes would be huge.
    if (picture.height > 100 * picture.width && y.size < picture.height) {
        return across(down(to_image(needed), top, rows), columns);
    }
    return down(across(needed, columns), top, rows);
}

/// Stretches a part of the picture to a new size.
inline Image resize(const ImageView& picture, int width, int height, Filter filter,
                    const SourceBox& box) {
    return resize(picture, ResizeAxis{box.left, box.right, width, 0, width},
                  ResizeAxis{box.top, box.bottom, height, 0, height}, filter);
}

/// Stretches the whole picture to a new size.
inline Image resize(const ImageView& picture, int width, int height,
                    Filter filter = Filter::bicubic) {
    const SourceBox all{0, 0, static_cast<float>(picture.width),
                        static_cast<float>(picture.height)};
    return resize(picture, width, height, filter, all);
}

}  // namespace glassnet
