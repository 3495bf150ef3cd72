#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "../core/error.hpp"
#include "box_coder.hpp"

namespace glassnet {

/// w = scale * sqrt(ratio) and h = scale / sqrt(ratio), in units of the input's shorter side.
struct AnchorShape {
    double scale = 1;
    double ratio = 1;  ///< Width over height.

    bool operator==(const AnchorShape&) const = default;
};

/// The shapes in each cell of each level's grid, finest grid first.
using AnchorLevels = std::vector<std::vector<AnchorShape>>;

/// The rule of the SSD paper; the defaults give the published detector's anchors. The scale rises
/// evenly over the six levels. Each has five ratios, and a square halfway to the next scale. The
/// finest has by far the most cells, so it makes do with three shapes, one of half the size.
inline AnchorLevels ssd_anchor_levels(double smallest = 0.2, double largest = 0.95) {
    const auto scale = [&](int k) { return smallest + (largest - smallest) * k / 5; };
    AnchorLevels levels = {{{smallest / 2, 1}, {smallest, 2}, {smallest, 0.5}}};
    for (int k = 1; k <= 5; ++k) {
        const double s = scale(k), next = (std::min)(scale(k + 1), 1.0);
        levels.push_back({{s, 1}, {s, 2}, {s, 0.5}, {s, 3}, {s, 0.3333}, {std::sqrt(s * next), 1}});
    }
    return levels;
}

/// All that is needed to read a network's numbers as boxes. It holds for any input size.
struct AnchorConfig {
    AnchorLevels levels = ssd_anchor_levels();
    BoxCoder coder = {};

    bool operator==(const AnchorConfig&) const = default;
};

/// Level 0 has a cell for every 16 pixels, and each further level half as many, rounded up.
inline int grid_cells(int pixels, int level) {
    int cells = (pixels + 15) / 16;
    for (int k = 0; k < level; ++k) cells = (cells + 1) / 2;
    return cells;
}

/// The fixed boxes from which a detector starts: a few shapes around the centre of every cell of
/// every grid, 1,917 in all at 300 x 300. For each the network scores the classes, and says how to
/// move and stretch it. Handbook 6.2.
struct Anchors {
    /// In fractions of the picture, unclipped; ordered by level, row, column and shape.
    std::vector<Box> boxes;
    BoxCoder coder;

    /// For a network input of `width` x `height` pixels.
    Anchors(const AnchorConfig& config, int width, int height) : coder(config.coder) {
        if (width < 1 || height < 1) throw Error("anchors need an input of at least one pixel");
        const double shorter = (std::min)(width, height);
        for (int level = 0; level < static_cast<int>(config.levels.size()); ++level) {
            const int rows = grid_cells(height, level), columns = grid_cells(width, level);
            for (int r = 0; r < rows; ++r)
                for (int c = 0; c < columns; ++c)
                    for (const AnchorShape& shape : config.levels[level]) {
                        const double side = shape.scale * shorter, root = std::sqrt(shape.ratio);
                        boxes.push_back(Box::from_centre((c + 0.5) / columns, (r + 0.5) / rows,
                                                         side * root / width,
                                                         side / root / height));
                    }
        }
    }

    int size() const { return static_cast<int>(boxes.size()); }
};

}  // namespace glassnet
