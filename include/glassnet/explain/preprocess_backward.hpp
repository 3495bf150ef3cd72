#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "../vision/plane.hpp"
#include "../vision/preprocess.hpp"

/// Preprocessing as one more layer, so that slopes reach the pixels of the photo itself.
namespace glassnet {

/// For each column and each row of the input, the photo's columns or rows that it is a mean of.
struct InputTaps {
    std::vector<resizing::Taps> columns, rows;

    InputTaps(const ImageView& photo, const Preprocessing& steps) {
        using namespace preprocess_steps;
        steps.check();
        const ImageView part = central_part(photo, steps.central_fraction);
        if (steps.uses_pillow()) {
            const auto [across, down] = pillow_axes(part, steps);
            columns = resizing::find_taps(across, part.width, pillow_filter(steps));
            rows = resizing::find_taps(down, part.height, pillow_filter(steps));
        } else {
            columns = pairs(resizing::locate(part.width, steps.width, tensorflow_align(steps)));
            rows = pairs(resizing::locate(part.height, steps.height, tensorflow_align(steps)));
        }
        for (resizing::Taps& taps : columns) taps.first += (photo.width - part.width) / 2;
        for (resizing::Taps& taps : rows) taps.first += (photo.height - part.height) / 2;
    }

    static constexpr float one = 1 << resizing::fraction_bits;

    /// The part of the photo that the network sees, to within a pixel of its input.
    PixelBox window() const {
        const auto middle = [](const resizing::Taps& t) { return t.first + (t.count() - 1) / 2; };
        const int left = middle(columns.front()), top = middle(rows.front());
        return {left, top, middle(columns.back()) + 1 - left, middle(rows.back()) + 1 - top};
    }

private:
    static std::vector<resizing::Taps> pairs(const std::vector<resizing::Between>& places) {
        std::vector<resizing::Taps> all;
        for (const auto& [low, high, share] : places) {
            const int second = high == low ? 0 : static_cast<int>(std::lround(share * one));
            all.push_back({low, {static_cast<int>(one) - second}});
            if (high != low) all.back().weights.push_back(second);
        }
        return all;
    }
};

/// The slope along each byte of the photo, as [1, height, width, 3]. Rounding aside,
///
///   input[y,x,c] = (sum_j,i row[y,j] * column[x,i] * photo[j,i,c] / 255 - mean[c]) / deviation[c]
///
/// so each input hands its slope back to the pixels that made it, by the same weights.
inline Tensor<float> preprocess_backward(const ImageView& photo, const Preprocessing& steps,
                                         const Tensor<float>& dinput) {
    expect_shape("preprocess_backward", dinput.shape, {1, steps.height, steps.width, 3});
    const InputTaps taps(photo, steps);
    Tensor<float> dphoto({1, photo.height, photo.width, 3});
    for (int y = 0; y < steps.height; ++y) {
        Tensor<float> drow({photo.width, 3});
        for (int c = 0; c < 3; ++c) {
            const auto scale = static_cast<float>(1 / (255 * steps.deviation[c] * InputTaps::one));
            for (int x = 0; x < steps.width; ++x) {
                int i = taps.columns[x].first;
                for (const int weight : taps.columns[x].weights)
                    drow(i++, c) += static_cast<float>(weight) * scale * dinput(0, y, x, c);
            }
        }
        for (int j = 0; j < taps.rows[y].count(); ++j) {
            const float weight = static_cast<float>(taps.rows[y].weights[j]) / InputTaps::one;
            float* to = &dphoto(0, taps.rows[y].first + j, 0, 0);
            for (std::size_t i = 0; i < drow.values.size(); ++i) to[i] += weight * drow.values[i];
        }
    }
    return dphoto;
}

}  // namespace glassnet
