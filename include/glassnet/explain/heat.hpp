#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "../core/tensor.hpp"
#include "../vision/draw.hpp"
#include "../vision/resize.hpp"

/// Pictures of numbers from inside a network.
namespace glassnet {

/// From night blue at 0, through purple and orange, to pale yellow at 1. It brightens all the way,
/// so it can be read without telling colours apart.
inline Colour heat_colour(double share) {
    constexpr std::array<Colour, 5> stops = {
        {{8, 8, 36}, {84, 24, 116}, {188, 56, 88}, {248, 142, 28}, {254, 248, 176}}};
    const double place = 4 * std::clamp(share, 0.0, 1.0);
    const int low = std::clamp(static_cast<int>(place), 0, 3);
    Colour colour{};
    for (int c = 0; c < 3; ++c)
        colour[c] = nearest_byte(std::lerp(stops[low][c], stops[low + 1][c], place - low));
    return colour;
}

/// From a map's least value to its greatest. The outer 0.5% at each end are left out of that range,
/// or a few specks would leave all the rest dark.
inline Image heat_picture(const Plane<float>& map) {
    std::vector<float> sorted = map.values;
    std::sort(sorted.begin(), sorted.end());
    const double low = sorted[map.size() / 200], high = sorted[map.size() - 1 - map.size() / 200];
    Image picture(map.width, map.height);
    for (int y = 0; y < map.height; ++y)
        for (int x = 0; x < map.width; ++x) {
            const double share = high > low ? (map(y, x) - low) / (high - low) : 0;
            fill_box(picture, {x, y, 1, 1}, heat_colour(share));
        }
    return picture;
}

/// A coarse map that starts at 0, stretched smoothly over a picture.
inline Image heat_over(Image picture, const Plane<float>& map) {
    const float greatest = *std::max_element(map.values.begin(), map.values.end());
    const Image smooth = resize(to_grey(map, 0, greatest), picture.width, picture.height);
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x) {
            const Colour heat = heat_colour(smooth(y, x, 0) / 255.0);
            for (int c = 0; c < 3; ++c)
                picture(y, x, c) = nearest_byte(std::lerp(picture(y, x, c), heat[c], 0.6));
        }
    return picture;
}

/// Each of the first layer's kernels as the 3 x 3 pixels that it answers to most; grey is 0. Each
/// is scaled by its largest weight, except that those which training left near 0 stay faint.
inline std::vector<Image> kernel_pictures(const Tensor<float>& weights) {
    double faint = 1e-30;
    for (const float w : weights.values) faint = std::fmax(faint, std::abs(w) / 8);
    std::vector<Image> pictures(weights.shape[0], Image(weights.shape[2], weights.shape[1]));
    const int each = weights.size() / weights.shape[0];
    for (int k = 0; k < weights.shape[0]; ++k) {
        double largest = faint;
        for (int i = 0; i < each; ++i)
            largest = std::fmax(largest, std::abs(weights[k * each + i]));
        for (int i = 0; i < each; ++i)
            pictures[k].pixels[i] = nearest_byte(127.5 * (1 + weights[k * each + i] / largest));
    }
    return pictures;
}

/// A fingerprint's numbers in rows of 64.
inline Image fingerprint_picture(const std::vector<float>& fingerprint) {
    Plane<float> grid(64, (static_cast<int>(fingerprint.size()) + 63) / 64);
    std::copy(fingerprint.begin(), fingerprint.end(), grid.values.begin());
    return heat_picture(grid);
}

}  // namespace glassnet
