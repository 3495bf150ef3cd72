#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "../../vision/preprocess.hpp"
#include "../kernels/jobs.hpp"

/// vision/resize.hpp's two passes, to the last bit. Going down, whole rows are averaged, which
/// suits vectors. Going across does not, so each band of rows is turned on its side first.
namespace glassnet::fast {

using Bytes = std::vector<std::uint8_t>;
using AllTaps = std::vector<resizing::Taps>;

static_assert(ByteRows::fraction_bits == resizing::fraction_bits);

/// to[x,y] = from[y,x], with three bytes of each pixel in the order that they have.
inline void turn(const ImageView& from, std::uint8_t* to, Index to_row) {
    const Index step = from.bytes_per_pixel(), width = from.width;
    for (int y = 0; y < from.height; ++y, to += 3) {
        const std::uint8_t* row = from.row(y);
        for (Index x = 0; x < width; ++x) std::memcpy(to + x * to_row, row + x * step, 3);
    }
}

/// new[y] = sum_j weight[y,j] * old[first[y] + j], for rows of `length` bytes. `old` begins at the
/// first row that is needed.
inline void average_rows(const Kernels& kernels, const AllTaps& rows, int length, const Bytes& old,
                         Bytes& averaged) {
    std::uint8_t* to = averaged.data();
    for (const resizing::Taps& taps : rows) {
        const std::uint8_t* from = old.data() + Index{taps.first - rows.front().first} * length;
        kernels.average_bytes({taps.count(), length, taps.weights.data(), from, length, to});
        to += length;
    }
}

/// The same as `glassnet::preprocess`.
inline Tensor<float> preprocess(const Kernels& kernels, const ImageView& picture,
                                const Preprocessing& steps) {
    using namespace preprocess_steps;
    steps.check();
    const ImageView part = central_part(picture, steps.central_fraction);
    const bool strip = part.height > 100 * part.width || part.width > 100 * part.height;
    if (!steps.uses_pillow() || part.format == PixelFormat::grey || strip)
        return glassnet::preprocess(picture, steps);

    const auto [x, y] = pillow_axes(part, steps);
    const AllTaps columns = resizing::find_taps(x, part.width, pillow_filter(steps));
    const AllTaps rows = resizing::find_taps(y, part.height, pillow_filter(steps));
    const auto span = [](const AllTaps& all) {
        return all.back().first + all.back().count() - all.front().first;
    };
    const ImageView old =
        part.crop(columns.front().first, rows.front().first, span(columns), span(rows));

    constexpr int band = ByteRows::run, turned_row = 3 * band;
    const int row = (3 * x.kept + ByteRows::run - 1) / ByteRows::run * ByteRows::run;
    Bytes turned(Index{turned_row} * old.width), narrowed(Index{turned_row} * x.kept);
    Bytes narrow(Index{row} * old.height), resized(Index{row} * y.kept);
    for (int top = 0; top < old.height; top += band) {
        const int height = (std::min)(band, old.height - top);
        turn(old.crop(0, top, old.width, height), turned.data(), turned_row);
        average_rows(kernels, columns, turned_row, turned, narrowed);
        turn({narrowed.data(), height, x.kept, PixelFormat::rgb, turned_row},
             narrow.data() + Index{top} * row, row);
    }
    average_rows(kernels, rows, row, narrow, resized);
    const PixelFormat order = old.byte_of(0) == 0 ? PixelFormat::rgb : PixelFormat::bgr;
    return normalise({resized.data(), x.kept, y.kept, order, row}, steps);
}

}  // namespace glassnet::fast
