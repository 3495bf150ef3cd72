#pragma once

#include <algorithm>
#include <optional>

#include "layers.hpp"

namespace glassnet::fast {

/// The inverted residual in use, fused so that its wide tensor is never written to memory.
class PackedBlock {
public:
    PackedBlock(const Engine& engine, const InvertedResidual<float>& plain)
        : engine_(engine),
          project_(pack(engine, plain.project)),
          filter_(pack(engine, plain.depthwise, project_.takes_integers())),
          adds_input_(plain.adds_input) {
        if (plain.expand) expand_ = pack(engine, *plain.expand);
    }

    Map forward(const View& x, Map* tap = nullptr) const {
        expect_pictures("InvertedResidual", x.shape);
        expect_channels("InvertedResidual", x.shape, expand_ ? expand_->in() : filter_.channels());
        Map y = engine_.map(filter_.window.output(x.shape, project_.out()));
        const float* shortcut = adds_input_ ? x.data : nullptr;
        if (!expand_) {
            by_rows(Stored(x), shortcut, y);
            if (tap) *tap = engine_.keep(x);
        } else if (tap) {
            Map wide = engine_.map(x.shape.with_channels(expand_->out()));
            expand_->apply(engine_, x, wide.data());
            by_rows(Stored(wide), shortcut, y);
            *tap = wide;
        } else if (x.shape[0] == 1 && x.shape.rows() <= small_map) {
            by_channels(*expand_, expand_->prepare(engine_, x), shortcut, y);
        } else {
            by_rows(Mixed(*expand_, expand_->prepare(engine_, x)), shortcut, y);
        }
        return y;
    }

private:
    static constexpr int small_map = 400;     // pixels
    static constexpr int shortest_strip = 7;  // rows

    /// Large maps have few weights. Each thread takes some rows, and for a few of them at a time
    /// expands, filters and projects.
    void by_rows(const Source& wide, const float* shortcut, const Map& y) const {
        const Shape filtered = y.shape.with_channels(filter_.channels());
        const int width = y.shape[2];
        engine_.split(y.shape[0] * y.shape[1], width * project_.cost(), [&](const Task& task) {
            RingFilter ring(engine_.kernels(), filter_, wide, task);
            const Buffer room = task.scratch(band_height(filtered) * width, filter_.channels());
            for_each_band(filtered, task.range, [&](Range band) {
                ring.apply(band, room.data());
                project(room.data(), band, shortcut, y);
            });
        });
    }

    /// Small maps have many weights, which should be read once. For a few channels at a time, a
    /// thread expands and filters a whole strip of the map.
    void by_channels(const Mixer& expand, const Operand& x, const float* shortcut,
                     const Map& y) const {
        const int height = y.shape[1], width = y.shape[2];
        const Shape filtered = y.shape.with_channels(filter_.room_for(filter_.channels()));
        if (height >= shortest_strip * engine_.threads()) {
            // Neighbouring strips expand a row twice, but no wide tensor crosses between cores.
            engine_.split(height, width * project_.cost(), [&](const Task& task) {
                const int pixels = task.range.size() * width;
                const Buffer room = task.scratch(pixels, filtered.channels());
                expand_and_filter(expand, x, task.range, {0, expand.panels()}, task, room.data());
                project(room.data(), task.range, shortcut, y);
            });
            return;
        }
        const Map shared = engine_.map(filtered);
        const std::int64_t cost = x.values.shape.rows() * expand.cost() / expand.panels();
        engine_.split(expand.panels(), cost, [&](const Task& task) {
            expand_and_filter(expand, x, {0, height}, task.range, task, shared.data());
        });
        project_.apply(engine_, Operand{shared, relu6_unit}, y.data(), shortcut);
    }

    /// Some rows of the filter's output, in the channels of some of the expansion's panels.
    void expand_and_filter(const Mixer& expand, const Operand& x, Range rows, Range panels,
                           const Task& task, float* out) const {
        const Slide down = filter_.window.down(x.values.shape);
        const Slide across = filter_.window.across(x.values.shape);
        const Range needed = Filter::rows_under(down, rows);
        const int pixels = needed.size() * across.in, panel = expand.channels({0, 1}).size();
        const int panels_at_once = (std::max)(1, (pixels > 100 ? 96 : 192) / panel);
        const Index out_row = Index{across.out} * filter_.room_for(filter_.channels());
        const Buffer wide = task.scratch(pixels, panels_at_once * panel);
        panels.in_pieces(panels_at_once, [&](Range few) {
            const Range some = expand.channels(few);
            expand.apply(x.values.pixel(needed.first * across.in), pixels, some, wide.data(),
                         some.size(), nullptr, x.unit);
            const auto row_at = [&](int row) {
                return wide.data() + (row - needed.first) * across.in * some.size();
            };
            for (int r = rows.first; r < rows.last; ++r) {
                filter_.apply(engine_.kernels(), down, across, r, some, row_at,
                              out + (r - rows.first) * out_row);
            }
        });
    }

    void project(const float* filtered, Range rows, const float* shortcut, const Map& y) const {
        const Index at = Index{rows.first} * y.shape[2] * project_.out();
        project_.apply(filtered, rows.size() * y.shape[2], y.data() + at,
                       shortcut ? shortcut + at : nullptr, relu6_unit);
    }

    Engine engine_;
    std::optional<Mixer> expand_;
    Mixer project_;
    Filter filter_;
    bool adds_input_;
};

}  // namespace glassnet::fast
