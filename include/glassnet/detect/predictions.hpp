#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "../core/finite.hpp"
#include "../core/tensor.hpp"
#include "anchors.hpp"

namespace glassnet {

/// What a detector's network says about each anchor: a box code, and a logit for the background
/// (column 0) and for each class (column `id`). The slopes of a loss along these numbers have the
/// same form.
///
/// The numbers stay in the tensors that the heads wrote; `code` and `logits` find an anchor's.
template <std::floating_point T>
struct Predictions {
    struct Level {
        Tensor<T> codes;   // [pictures, rows, columns, shapes * 4]
        Tensor<T> logits;  // [pictures, rows, columns, shapes * (1 + classes)]

        int anchors() const { return codes.shape[1] * codes.shape[2] * codes.shape[3] / 4; }
    };

    std::vector<Level> levels;

    int pictures() const { return levels.at(0).codes.shape[0]; }
    int classes() const { return levels.at(0).logits.channels() / shapes(levels[0]) - 1; }
    int anchors() const {
        int count = 0;
        for (const Level& level : levels) count += level.anchors();
        return count;
    }

    std::span<T> code(int n, int anchor) { return find<T>(levels, &Level::codes, n, anchor); }
    std::span<T> logits(int n, int anchor) { return find<T>(levels, &Level::logits, n, anchor); }
    std::span<const T> code(int n, int anchor) const {
        return find<const T>(levels, &Level::codes, n, anchor);
    }
    std::span<const T> logits(int n, int anchor) const {
        return find<const T>(levels, &Level::logits, n, anchor);
    }

    /// Where an anchor of picture n has been moved to, in fractions of the picture.
    Box box(int n, int anchor, const Anchors& fixed) const {
        const std::span<const T> t = code(n, anchor);
        return fixed.coder.decode({t[0], t[1], t[2], t[3]}, fixed.boxes.at(anchor));
    }

    /// The same shapes, all zeros.
    Predictions zeros() const {
        Predictions blank;
        for (const Level& level : levels) {
            blank.levels.push_back({Tensor<T>(level.codes.shape), Tensor<T>(level.logits.shape)});
        }
        return blank;
    }

    /// NaN reaches no score limit, so without this check it would pass for "nothing found".
    void expect_finite() const {
        for (const Level& level : levels) {
            if (!all_finite(level.codes.values) || !all_finite(level.logits.values))
                throw UnsoundModel();
        }
    }

    void expect_anchors(const Anchors& fixed) const {
        if (anchors() == fixed.size()) return;
        throw Error("the network predicted " + std::to_string(anchors()) + " boxes for " +
                    std::to_string(fixed.size()) + " anchors: make the anchors for its input size");
    }

private:
    static int shapes(const Level& level) { return level.codes.channels() / 4; }

    template <class Value, class Levels>
    static std::span<Value> find(Levels& all, Tensor<T> Level::* member, int n, int anchor) {
        for (auto& level : all) {
            if (anchor < level.anchors()) {
                auto& tensor = level.*member;
                const int length = tensor.channels() / shapes(level);
                return {&tensor[(n * level.anchors() + anchor) * length],
                        static_cast<std::size_t>(length)};
            }
            anchor -= level.anchors();
        }
        throw Error("there is no such anchor");
    }
};

}  // namespace glassnet
