#pragma once

#include <algorithm>

#include "../../layers/window.hpp"
#include "source.hpp"

namespace glassnet::fast {

/// For each output pixel of a convolution, the values under its window, side by side. On these,
/// the convolution is a pointwise one.
class Patches final : public Source {
public:
    Patches(const Kernels& kernels, const View& x, const Window& window)
        : Source(window.output(x.shape, window.height * window.width * x.shape.channels())),
          kernels_(kernels),
          x_(x),
          window_(window),
          down_(window.down(x.shape)),
          across_(window.across(x.shape)) {}

    const float* read(Range pixels, float* room) const override {
        const int patch = shape.channels(), step = across_.stride * x_.shape.channels();
        walk(pixels, [&](Index in_patches, Index in_x, int count, int length) {
            if (in_x >= 0) {
                kernels_.copy_runs({count, length, x_.data + in_x, step, room + in_patches, patch});
                return;
            }
            for (Index i = 0; i < count; ++i)
                std::fill_n(room + in_patches + i * patch, length, 0.F);
        });
        return room;
    }

    /// The backward pass of `read`: each value's slope is added to the place that it came from.
    void scatter(const TrainingKernels& kernels, Range pixels, const float* dpatches,
                 float* dx) const {
        const int patch = shape.channels(), step = across_.stride * x_.shape.channels();
        walk(pixels, [&](Index in_patches, Index in_x, int count, int length) {
            for (Index i = 0; i < count && in_x >= 0; ++i) {
                kernels.accumulate(length, dpatches + in_patches + i * patch, dx + in_x + i * step);
            }
        });
    }

private:
    /// Calls visit(in_patches, in_x, count, length) for `count` neighbouring patches that each have
    /// a run of `length` values. In the padding, in_x is -1.
    template <class Visit>
    void walk(Range pixels, const Visit& visit) const {
        const int channels = x_.shape.channels(), width = window_.width;
        const int last_whole = across_.in + across_.before - width;  // times the stride
        for (int p = pixels.first, count = 0; p < pixels.last; p += count) {
            const int c = p % across_.out, r = p / across_.out % down_.out;
            const int n = p / across_.out / down_.out, left = across_.source(c, 0);
            const Range taps{(std::max)(0, -left), (std::min)(width, across_.in - left)};
            count = taps.size() == width ? last_whole / across_.stride - c + 1 : 1;
            count = (std::min)(count, pixels.last - p);
            for (int u = 0; u < window_.height; ++u) {
                const Index at = Index{p - pixels.first} * shape.channels() + u * width * channels;
                const int row = down_.source(r, u);
                if (!down_.inside(row) || taps.size() < width)
                    visit(at, -1, count, width * channels);
                if (!down_.inside(row)) continue;
                const Index pixel = (Index{n} * down_.in + row) * across_.in + left + taps.first;
                visit(at + taps.first * channels, pixel * channels, count, taps.size() * channels);
            }
        }
    }

    const Kernels& kernels_;
    View x_;
    Window window_;
    Slide down_, across_;
};

}  // namespace glassnet::fast
