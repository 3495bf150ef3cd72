#pragma once

#include <algorithm>
#include <cstdint>

#include "../runtime/engine.hpp"
#include "../runtime/lookahead.hpp"

namespace glassnet::fast {

/// Starts a new list of what this thread's next matrix products should fetch.
inline void fetch_only() { Lookahead::of_this_thread().clear(); }

/// Adds some pixels of a map to that list, as far as they exist.
inline void fetch(const View& map, Range pixels) {
    const int count = (std::min)(pixels.last, map.shape.rows()) - pixels.first;
    if (count > 0)
        Lookahead::of_this_thread().add(map.pixel(pixels.first),
                                        Index{count} * map.shape.channels());
}

/// A feature map that need not exist: its pixels are made when the next step asks for them, a few
/// at a time, and used while they are still in the cache. All fusion is done this way.
struct Source {
    Shape shape;

    explicit Source(const Shape& size) : shape(size) {}
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    /// The values of some pixels, counted through the whole batch. They are made in `room`, unless
    /// they lie somewhere already.
    virtual const float* read(Range pixels, float* room) const = 0;

    /// Says that these pixels will be read soon.
    virtual void announce(Range /*pixels*/) const {}
};

/// A map that does exist.
struct Stored final : Source {
    View values;

    explicit Stored(const View& map) : Source(map.shape), values(map) {}

    const float* read(Range pixels, float* /*room*/) const override {
        return values.pixel(pixels.first);
    }

    void announce(Range pixels) const override { fetch(values, pixels); }
};

/// How many pixels a step takes at a time: enough to pay for reading the weights once more, and few
/// enough for the cache.
inline int pixels_at_once(int channels) { return std::clamp(4096 / channels, 60, 240); }

/// Writes out in full a source that makes its pixels in the room that it is given.
inline void store(const Engine& engine, const Source& source, float* out) {
    const int channels = source.shape.channels();
    engine.split(source.shape.rows(), 8 * channels, [&](const Task& task) {
        task.range.in_pieces(pixels_at_once(channels), [&](Range pixels) {
            source.read(pixels, out + Index{pixels.first} * channels);
        });
    });
}

}  // namespace glassnet::fast
