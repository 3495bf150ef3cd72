#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "../../layers/depthwise.hpp"
#include "../../models/conv_block.hpp"
#include "fold.hpp"
#include "integers.hpp"
#include "source.hpp"

namespace glassnet::fast {

/// A 3x3 depthwise convolution with its weights packed as [tap, channel], the bias as a tenth tap.
struct Filter {
    Window window;
    Map weights;
    bool gives_integers;
    float ceiling = (std::numeric_limits<float>::max)(), floor = -ceiling;

    static bool handles(const Window& window) {
        return window.height == 3 && window.width == 3 && window.stride <= 2 &&
               window.padding != Padding::none;
    }

    /// The rows of the input that some rows of the output need.
    static Range rows_under(const Slide& down, Range rows) {
        return {(std::max)(down.source(rows.first, 0), 0),
                (std::min)(down.source(rows.last - 1, 3), down.in)};
    }

    /// With `integers`, the output is ReLU6's, in units of `relu6_unit`.
    Filter(const Engine& engine, const Depthwise<float>& conv, const Affine& affine = {},
           Activation activation = Activation::linear, bool integers = false)
        : window(conv.window),
          weights(engine.weights({10, conv.weight.value.shape[0]})),
          gives_integers(integers) {
        if (activation == Activation::relu6) {
            floor = 0;
            ceiling = integers ? largest_input : 6;
        }
        const float to_units = integers ? 1 / relu6_unit : 1;
        if (!handles(window))
            throw Error("a fast depthwise block is 3x3, padded, of stride 1 or 2");
        for (int k = 0; k < channels(); ++k) {
            const float scale = to_units * (affine.scale.empty() ? 1 : affine.scale[k]);
            for (int t = 0; t < 9; ++t) weights.pixel(t)[k] = conv.weight.value[9 * k + t] * scale;
            weights.pixel(9)[k] = affine.shift.empty() ? 0 : to_units * affine.shift[k];
        }
    }

    int channels() const { return weights.shape.channels(); }

    /// The room, counted in floats, that so many channels of the output take.
    int room_for(int count) const { return gives_integers ? count / 2 : count; }

    Shape output_shape(const Shape& input) const {
        expect_pictures("Depthwise", input);
        expect_channels("Depthwise", input, channels());
        return window.output(input, channels());
    }

    /// Output row r, of some channels. `row_at(i)` gives input row i, of those channels only.
    template <class RowAt>
    void apply(const Kernels& kernels, const Slide& down, const Slide& across, int r, Range some,
               const RowAt& row_at, float* out) const {
        std::array<const float*, 3> in{};
        for (int u = 0; u < 3; ++u) {
            if (down.inside(down.source(r, u))) in[u] = row_at(down.source(r, u));
        }
        kernels.filter_row({in, across.in, across.out, across.stride, across.before, some.size(),
                            weights.data() + some.first, channels(), out + room_for(some.first),
                            channels(), floor, ceiling, gives_integers});
    }
};

/// Rows of a map are counted through the whole batch. This calls `body` with bands of them that
/// lie in one picture each, and hold about as many pixels as a step takes at a time.
inline int band_height(const Shape& map) {
    return std::clamp((pixels_at_once(map[3]) + map[2] / 2) / map[2], 1, map[1]);
}

template <class Body>
void for_each_band(const Shape& map, Range rows, const Body& body) {
    for (int first = rows.first; first < rows.last;) {
        const int last = (std::min)(rows.last, (first / map[1] + 1) * map[1]);
        Range{first, last}.in_pieces(band_height(map), body);
        first = last;
    }
}

/// Filters a source band by band, from top to bottom. The source's rows pass through a ring that
/// holds only what one band needs, so each is made once and never leaves the cache.
class RingFilter {
public:
    RingFilter(const Kernels& kernels, const Filter& filter, const Source& x, const Task& task)
        : kernels_(kernels),
          filter_(filter),
          x_(x),
          down_(filter.window.down(x.shape)),
          across_(filter.window.across(x.shape)),
          capacity_((band_height(filter.output_shape(x.shape)) - 1) * down_.stride + 3),
          row_size_(Index{across_.in} * filter.channels()),
          ring_(task.scratch(capacity_ * across_.in, filter.channels())) {}

    void apply(Range band, float* out) {
        const int picture = band.first / down_.out, top = picture * down_.in;
        const Range rows{band.first - picture * down_.out, band.last - picture * down_.out};
        const Range needed = Filter::rows_under(down_, rows);
        fill({top + needed.first, top + needed.last});
        const auto row_at = [&](int row) {
            return stored_ ? stored_ + (top + row) * row_size_ : slot(top + row);
        };
        for (int r = rows.first; r < rows.last;
             ++r, out += across_.out * filter_.room_for(filter_.channels())) {
            filter_.apply(kernels_, down_, across_, r, {0, filter_.channels()}, row_at, out);
        }
    }

private:
    float* slot(int row) const { return ring_.data() + (row - origin_) % capacity_ * row_size_; }

    void fill(Range needed) {
        if (needed.first >= next_) origin_ = next_ = needed.first;
        while (next_ < needed.last && !stored_) {
            const int count =
                (std::min)(needed.last - next_, capacity_ - (next_ - origin_) % capacity_);
            const Range pixels{next_ * across_.in, (next_ + count) * across_.in};
            const float* values = x_.read(pixels, slot(next_));
            if (values != slot(next_)) stored_ = values - next_ * row_size_;
            next_ += count;
        }
    }

    const Kernels& kernels_;
    const Filter& filter_;
    const Source& x_;
    Slide down_, across_;
    int capacity_;
    Index row_size_;
    Buffer ring_;
    int origin_ = 0, next_ = 0;      // the row in the ring's first slot; the first not yet made
    const float* stored_ = nullptr;  // the whole source, if it turns out to exist
};

/// A whole depthwise convolution, on all threads.
inline void filter_map(const Engine& engine, const Filter& filter, const View& x, float* y) {
    const Shape out = filter.output_shape(x.shape);
    const Stored source(x);
    engine.split(out[0] * out[1], 20 * std::int64_t{out[2]} * out[3], [&](const Task& task) {
        RingFilter ring(engine.kernels(), filter, source, task);
        for_each_band(out, task.range, [&](Range band) {
            ring.apply(band, y + Index{band.first} * out[2] * out[3]);
        });
    });
}

}  // namespace glassnet::fast
