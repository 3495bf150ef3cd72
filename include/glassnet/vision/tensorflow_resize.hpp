#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../core/tensor.hpp"
#include "image.hpp"

namespace glassnet {

/// Which pixels of the old and the new picture lie exactly on each other.
enum class Align { top_left, corners };

namespace resizing {

/// New pixel i lies at i * scale: `share` of the way from old pixel `low` to `high`.
struct Between {
    int low, high;
    float share;
};

inline std::vector<Between> locate(int old_size, int new_size, Align align) {
    const int gap = align == Align::corners && new_size > 1 ? 1 : 0;
    const float scale = static_cast<float>(old_size - gap) / static_cast<float>(new_size - gap);
    std::vector<Between> all(new_size);
    for (int i = 0; i < new_size; ++i) {
        const float position = static_cast<float>(i) * scale;
        const int low = (std::min)(static_cast<int>(position), old_size - 1);
        all[i] = {low, (std::min)(low + 1, old_size - 1), position - static_cast<float>(low)};
    }
    return all;
}

}  // namespace resizing

/// TensorFlow 1's bilinear resize, which Google's networks were trained on. Unlike Pillow's, it
/// blends just four old pixels however much the picture shrinks, and does not round to bytes.
/// Gives [1, height, width, 3], from 0 to 255.
inline Tensor<float> tensorflow_resize(const ImageView& picture, int width, int height,
                                       Align align = Align::top_left) {
    using namespace resizing;
    const auto blend = [](float a, float b, float share) { return a + (b - a) * share; };

    expect_image_size(width, height);
    const std::vector<Between> columns = locate(picture.width, width, align);
    const int step = picture.bytes_per_pixel();
    Tensor<float> resized({1, height, width, 3});
    float* to = resized.data();
    for (const Between& y : locate(picture.height, height, align)) {
        for (int channel = 0; channel < 3; ++channel) {
            const std::uint8_t* above = picture.row(y.low) + picture.byte_of(channel);
            const std::uint8_t* below = picture.row(y.high) + picture.byte_of(channel);
            int i = channel;
            for (const Between& x : columns) {
                const int left = x.low * step, right = x.high * step;
                to[i] = blend(blend(above[left], above[right], x.share),
                              blend(below[left], below[right], x.share), y.share);
                i += 3;
            }
        }
        to += std::ptrdiff_t{3} * width;
    }
    return resized;
}

}  // namespace glassnet
