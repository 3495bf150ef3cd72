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
    static constexpr int small_map = 400;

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
                const Index at = Index{band.first} * width * project_.out();
                project_.apply(room.data(), band.size() * width, y.data() + at,
                               shortcut ? shortcut + at : nullptr, relu6_unit);
            });
        });
    }

    /// Small maps have many weights, which should be read once. Each thread takes some channels,
    /// and for a few of them at a time expands and filters the whole map.
    void by_channels(const Mixer& expand, const Operand& input, const float* shortcut,
                     const Map& y) const {
        const View& x = input.values;
        const Map filtered =
            engine_.map(y.shape.with_channels(filter_.room_for(filter_.channels())));
        const Slide down = filter_.window.down(x.shape), across = filter_.window.across(x.shape);
        const int pixels = x.shape.rows(), panel = expand.channels({0, 1}).size();
        const int panels_at_once = (std::max)(1, (pixels > 100 ? 96 : 192) / panel);
        engine_.split(expand.panels(), pixels * expand.cost() / expand.panels(),
                      [&](const Task& task) {
                          const Buffer wide = task.scratch(pixels, panels_at_once * panel);
                          task.range.in_pieces(panels_at_once, [&](Range panels) {
                              const Range some = expand.channels(panels);
                              expand.apply(x.data, pixels, some, wide.data(), some.size(), nullptr,
                                           input.unit);
                              const auto row_at = [&](int row) {
                                  return wide.data() + row * across.in * some.size();
                              };
                              for (int r = 0; r < down.out; ++r) {
                                  filter_.apply(engine_.kernels(), down, across, r, some, row_at,
                                                filtered.pixel(r * across.out));
                              }
                          });
                      });
        project_.apply(engine_, Operand{filtered, relu6_unit}, y.data(), shortcut);
    }

    Engine engine_;
    std::optional<Mixer> expand_;
    Mixer project_;
    Filter filter_;
    bool adds_input_;
};

}  // namespace glassnet::fast
