#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "../../models/conv_block.hpp"
#include "fold.hpp"
#include "integers.hpp"
#include "source.hpp"

namespace glassnet::fast {

/// Mixes each pixel's channels: y[p,o] = shift[o] + scale[o] * sum_i w[o,i] * x[p,i].
/// The weights are packed in the order in which the kernel reads them, a panel after a panel.
/// y is always floats; x is integers if the weights are.
class Mixer {
public:
    Mixer() = default;

    /// For integers, the rows of w must lie whole.
    Mixer(const Engine& engine, const Matrix& w, const Affine& affine = {},
          Activation activation = Activation::linear, Precision precision = Precision::fp32)
        : kernels_(&engine.kernels()),
          in_(w.columns),
          out_(w.rows),
          integers_(precision == Precision::int16 && suits_integers(in_)),
          depth_(integers_ ? in_ / 2 : in_),
          panel_(panel_width(*kernels_, out_, integers_)),
          relu6_(activation == Activation::relu6),
          packed_(engine.weights({panels(), depth_, panel_})),
          bias_(affine.shift),
          units_(integers_ ? out_ : 0) {
        engine.split(panels(), 20 * in_ * panel_, [&](const Task& task) {
            for (int i = task.range.first; i < task.range.last; ++i) {
                integers_ ? pack_integers(w, affine.scale, i, task) : pack(w, affine.scale, i);
            }
        });
    }

    int in() const { return in_; }
    int out() const { return out_; }
    bool takes_integers() const { return integers_; }
    int panels() const { return (out_ + panel_ - 1) / panel_; }
    std::int64_t cost() const { return std::int64_t{depth_} * out_; }

    /// The output channels of some panels.
    Range channels(Range some) const {
        return {some.first * panel_, (std::min)(some.last * panel_, out_)};
    }

    Operand prepare(const Engine& engine, const View& x) const {
        return integers_ ? narrowed(engine, x) : Operand{x};
    }

    /// y = activation(mixed x + add). `unit` is x's, if it is integers.
    void apply(const float* x, int pixels, float* y, const float* add = nullptr,
               float unit = 1) const {
        apply(x, pixels, {0, out_}, y, out_, add, unit);
    }

    /// The same for the channels of some panels only. Pixels lie `y_pixel` apart in y and add.
    void apply(const float* x, int pixels, Range some, float* y, Index y_pixel, const float* add,
               float unit) const {
        (integers_ ? kernels_->multiply_pairs : kernels_->multiply)(
            {pixels, depth_, some.size(), x, depth_, 1, packed_.data() + Index{some.first} * depth_,
             depth_, panel_, panel_, y, y_pixel, bias_.empty() ? nullptr : &bias_[some.first], add,
             relu6_, unit, integers_ ? &units_[some.first] : nullptr});
    }

    /// A whole map, on all threads. They share out the pixels, or else the weights if those are
    /// more to read.
    void apply(const Engine& engine, const Operand& x, float* y, const float* add = nullptr) const {
        const auto part = [&](Range pixels, Range some) {
            pixels.in_pieces(2 * pixels_at_once(depth_), [&](Range piece) {
                const Index at = Index{piece.first} * out_ + some.first;
                apply(x.values.pixel(piece.first), piece.size(), some, y + at, out_,
                      add ? add + at : add, x.unit);
            });
        };
        const int pixels = x.values.shape.rows();
        if (pixels >= out_) {
            engine.split(pixels, cost(), [&](const Task& task) { part(task.range, {0, out_}); });
        } else {
            engine.split(panels(), std::int64_t{pixels} * depth_ * panel_,
                         [&](const Task& task) { part({0, pixels}, channels(task.range)); });
        }
    }

    void apply(const Engine& engine, const View& x, float* y, const float* add = nullptr) const {
        apply(engine, prepare(engine, x), y, add);
    }

private:
    void pack(const Matrix& w, const std::vector<float>& scale, int panel) {
        const Range outputs = channels({panel, panel + 1});
        float* to = packed_.data() + Index{outputs.first} * in_;
        const Index panel_step = panel_, step = w.column_step;
        if (w.row_step == 1 && scale.empty()) {  // a backward pass's weights need no turning
            kernels_->copy_runs(
                {in_, outputs.size(), w.data + outputs.first, step, to, panel_step});
            return;
        }
        // Four rows go together, so that their weights are stored as one vector.
        for (int o = 0; o < outputs.size(); o += 4) {
            std::array<const float*, 4> rows{};
            std::array<float, 4> factors{};
            for (int k = 0; k < 4; ++k) {
                const int output = (std::min)(outputs.first + o + k, outputs.last - 1);
                rows[k] = w.data + output * w.row_step;
                factors[k] = scale.empty() ? 1 : scale[output];
            }
            const int room = panel_ - o;  // under four only where there are no vectors
            for (Index i = 0; i < in_; ++i) {
                const std::array<float, 4> four = {
                    rows[0][i * step] * factors[0], rows[1][i * step] * factors[1],
                    rows[2][i * step] * factors[2], rows[3][i * step] * factors[3]};
                float* place = to + i * panel_step + o;
                if (room >= 4) std::memcpy(place, four.data(), sizeof four);
                if (room < 4) std::copy_n(four.begin(), room, place);
            }
        }
    }

    void pack_integers(const Matrix& w, const std::vector<float>& scale, int panel,
                       const Task& task) {
        const Range outputs = channels({panel, panel + 1});
        float* to = packed_.data() + Index{outputs.first} * depth_;
        std::fill_n(to, depth_ * panel_, 0.F);
        const Buffer pairs = task.scratch(1, depth_);
        for (int o = outputs.first; o < outputs.last; ++o, ++to) {
            const float* row = w.data + o * w.row_step;
            const double unit = weight_unit(row, in_);
            units_[o] = static_cast<float>(scale.empty() ? unit : unit * scale[o]);
            kernels_->narrow(in_, row, static_cast<float>(1 / unit),
                             reinterpret_cast<std::int16_t*>(pairs.data()));
            for (Index k = 0; k < depth_; ++k)
                std::memcpy(to + k * panel_, pairs.data() + k, sizeof(float));
        }
    }

    const Kernels* kernels_ = nullptr;
    int in_ = 0, out_ = 0;
    bool integers_ = false;
    int depth_ = 0, panel_ = 1;  // depth is the inputs, or their pairs
    bool relu6_ = false;
    Map packed_;
    std::vector<float> bias_, units_;
};

/// A pointwise convolution's output, made on demand.
struct Mixed final : Source {
    const Mixer& mixer;
    Operand x;

    Mixed(const Mixer& weights, const Operand& input)
        : Source(input.values.shape.with_channels(weights.out())), mixer(weights), x(input) {}

    const float* read(Range pixels, float* room) const override {
        mixer.apply(x.values.pixel(pixels.first), pixels.size(), room, nullptr, x.unit);
        return room;
    }

    void announce(Range pixels) const override { fetch(x.values, pixels); }
};

}  // namespace glassnet::fast
