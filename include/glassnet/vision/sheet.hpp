#pragma once

#include <algorithm>
#include <vector>

#include "draw.hpp"

/// Several pictures in one.
namespace glassnet {

/// Copies `part` into `picture`, each pixel as a square of `zoom` x `zoom`.
inline void paste(Image& picture, const ImageView& part, int left, int top, int zoom = 1) {
    for (int y = 0; y < part.height; ++y)
        for (int x = 0; x < part.width; ++x) {
            fill_box(picture, {left + x * zoom, top + y * zoom, zoom, zoom},
                     {part(y, x, 0), part(y, x, 1), part(y, x, 2)});
        }
}

/// Panels in reading order, in cells of `zoom` times the largest panel's size. A smaller panel is
/// enlarged by as many whole times as fit.
inline Image sheet(const std::vector<Image>& panels, int columns, int zoom, int gap = 4,
                   Colour background = {255, 255, 255}) {
    if (columns < 1) throw Error("a sheet has at least 1 column");
    int width = 1, height = 1;
    for (const Image& panel : panels) {
        width = (std::max)(width, zoom * panel.width);
        height = (std::max)(height, zoom * panel.height);
    }
    const int count = static_cast<int>(panels.size()), rows = (count + columns - 1) / columns;
    Image whole(columns * (width + gap) + gap, rows * (height + gap) + gap);
    fill_box(whole, {0, 0, whole.width, whole.height}, background);
    for (int i = 0; i < count; ++i) {
        const ImageView panel = panels[i];
        paste(whole, panel, gap + i % columns * (width + gap), gap + i / columns * (height + gap),
              (std::min)(width / panel.width, height / panel.height));
    }
    return whole;
}

}  // namespace glassnet
