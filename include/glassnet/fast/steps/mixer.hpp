#pragma once

#include <algorithm>
#include <vector>

#include "../../models/conv_block.hpp"
#include "fold.hpp"
#include "source.hpp"

namespace glassnet::fast {

/// A matrix where it lies: element (r, c) is at r * row_step + c * column_step.
struct Matrix {
    const float* data;
    int rows, columns;
    Index row_step, column_step;

    Matrix transposed() const { return {data, columns, rows, column_step, row_step}; }
};

inline Matrix matrix(const float* data, int rows, int columns) {
    return {data, rows, columns, columns, 1};
}

/// Any layer's weights as [out, everything else].
inline Matrix matrix(const Tensor<float>& weight) {
    const int out = weight.shape[0];
    return matrix(weight.data(), out, out == 0 ? 0 : weight.size() / out);
}

/// A tile is two or three vectors wide, whichever leaves no lone vector at the end.
inline int panel_width(const Kernels& kernels, int columns) {
    const int vectors = (columns + kernels.lanes - 1) / kernels.lanes;
    return kernels.lanes * (vectors % 3 == 1 ? 2 : 3);
}

/// c = a * b + add, with operands that are used once and so not worth packing.
/// The columns of b must lie side by side.
inline void multiply(const Kernels& kernels, const Matrix& a, const Matrix& b, float* c,
                     const float* add = nullptr) {
    kernels.multiply({a.rows, a.columns, b.columns, a.data, a.row_step, a.column_step, b.data, 1,
                      b.row_step, panel_width(kernels, b.columns), c, b.columns, nullptr, add});
}

/// The same on all threads.
inline void multiply(const Engine& engine, const Matrix& a, const Matrix& b, float* c,
                     const float* add = nullptr) {
    engine.split(a.rows, std::int64_t{b.rows} * b.columns, [&](const Task& task) {
        const Index first = task.range.first, at = first * b.columns;
        const Matrix part{a.data + first * a.row_step, task.range.size(), a.columns, a.row_step,
                          a.column_step};
        multiply(engine.kernels(), part, b, c + at, add ? add + at : add);
    });
}

/// Mixes each pixel's channels: y[p,o] = shift[o] + scale[o] * sum_i w[o,i] * x[p,i].
/// The weights are packed in the order in which the kernel reads them, a panel after a panel.
class Mixer {
public:
    Mixer() = default;

    Mixer(const Engine& engine, const Matrix& w, const Affine& affine = {},
          Activation activation = Activation::linear)
        : kernels_(&engine.kernels()),
          in_(w.columns),
          out_(w.rows),
          panel_(panel_width(*kernels_, out_)),
          relu6_(activation == Activation::relu6),
          packed_(engine.map({panels(), in_, panel_})),
          bias_(affine.shift) {
        engine.split(panels(), 20 * in_ * panel_, [&](const Task& task) {
            for (int i = task.range.first; i < task.range.last; ++i) pack(w, affine.scale, i);
        });
    }

    int in() const { return in_; }
    int out() const { return out_; }
    int panels() const { return (out_ + panel_ - 1) / panel_; }
    std::int64_t cost() const { return std::int64_t{in_} * out_; }

    /// The output channels of some panels.
    Range channels(Range some) const {
        return {some.first * panel_, (std::min)(some.last * panel_, out_)};
    }

    /// y = activation(mixed x + add)
    void apply(const float* x, int pixels, float* y, const float* add = nullptr) const {
        apply(x, pixels, {0, out_}, y, out_, add);
    }

    /// The same for the channels of some panels only. Pixels lie `y_pixel` apart in y and add.
    void apply(const float* x, int pixels, Range some, float* y, Index y_pixel,
               const float* add = nullptr) const {
        kernels_->multiply({pixels, in_, some.size(), x, in_, 1,
                            packed_.data() + Index{some.first} * in_, in_, panel_, panel_, y,
                            y_pixel, bias_.empty() ? nullptr : &bias_[some.first], add, relu6_});
    }

    /// A whole map, on all threads. They share out the pixels, or else the weights if those are
    /// more to read.
    void apply(const Engine& engine, const View& x, float* y, const float* add = nullptr) const {
        const auto part = [&](Range pixels, Range some) {
            pixels.in_pieces(2 * pixels_at_once(in_), [&](Range piece) {
                const Index at = Index{piece.first} * out_ + some.first;
                apply(x.pixel(piece.first), piece.size(), some, y + at, out_, add ? add + at : add);
            });
        };
        const int pixels = x.shape.rows();
        if (pixels >= out_) {
            engine.split(pixels, cost(), [&](const Task& task) { part(task.range, {0, out_}); });
        } else {
            engine.split(panels(), std::int64_t{pixels} * in_ * panel_,
                         [&](const Task& task) { part({0, pixels}, channels(task.range)); });
        }
    }

private:
    void pack(const Matrix& w, const std::vector<float>& scale, int panel) {
        const Range outputs = channels({panel, panel + 1});
        float* to = packed_.data() + Index{outputs.first} * in_;
        for (int i = 0; i < in_; ++i, to += panel_) {
            for (int o = outputs.first; o < outputs.last; ++o) {
                const float weight = w.data[o * w.row_step + i * w.column_step];
                to[o - outputs.first] = scale.empty() ? weight : weight * scale[o];
            }
        }
    }

    const Kernels* kernels_ = nullptr;
    int in_ = 0, out_ = 0, panel_ = 1;
    bool relu6_ = false;
    Map packed_;
    std::vector<float> bias_;
};

/// A pointwise convolution's output, made on demand.
struct Mixed final : Source {
    const Mixer& mixer;
    View x;

    Mixed(const Mixer& weights, const View& input)
        : Source(input.shape.with_channels(weights.out())), mixer(weights), x(input) {}

    const float* read(Range pixels, float* room) const override {
        mixer.apply(x.pixel(pixels.first), pixels.size(), room);
        return room;
    }

    void announce(Range pixels) const override { fetch(x, pixels); }
};

}  // namespace glassnet::fast
