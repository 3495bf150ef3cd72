#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "../core/tensor.hpp"
#include "image.hpp"
#include "preprocessing.hpp"
#include "resize.hpp"
#include "tensorflow_resize.hpp"

/// Carries out the three steps that a `Preprocessing` states.
namespace glassnet {

namespace preprocess_steps {

inline ImageView central_part(const ImageView& picture, double fraction) {
    const auto margin = [&](int n) {
        return (std::min)(static_cast<int>((n - n * fraction) / 2), (n - 1) / 2);
    };
    const int left = margin(picture.width), top = margin(picture.height);
    return picture.crop(left, top, picture.width - 2 * left, picture.height - 2 * top);
}

/// An axis that is resized from `old_size` to `size`, of which the middle `kept` are wanted.
inline ResizeAxis centred(int old_size, std::int64_t size, int kept, Rounding rounding) {
    const std::int64_t spare = size - kept;
    std::int64_t first = spare / 2;
    if (rounding == Rounding::torchvision && spare % 4 == 3) ++first;
    if (rounding == Rounding::onnx_zoo) first = size / 2 - kept / 2;
    return {0, static_cast<float>(old_size), size, first, kept};
}

/// Across and down: the picture shrinks or grows until it just covers a frame of the input's shape
/// whose short side is `short_side`, and the centre is kept. Without that side, it is stretched.
inline std::array<ResizeAxis, 2> pillow_axes(const ImageView& picture, const Preprocessing& steps) {
    const std::int64_t w = picture.width, h = picture.height, side = steps.short_side;
    const int input_side = (std::min)(steps.width, steps.height);
    std::int64_t width = side * steps.width / input_side, height = side * steps.height / input_side;
    const auto scaled = [&](std::int64_t length, std::int64_t to,
                            std::int64_t from) -> std::int64_t {
        if (steps.rounding != Rounding::onnx_zoo) return length * to / from;
        const double ratio = static_cast<double>(to) / static_cast<double>(from);
        return std::llrint(ratio * static_cast<double>(length));
    };
    if (side == 0) {
        width = steps.width;
        height = steps.height;
    } else if (w * height < h * width) {
        height = scaled(h, width, w);
    } else {
        width = scaled(w, height, h);
    }
    return {centred(picture.width, width, steps.width, steps.rounding),
            centred(picture.height, height, steps.height, steps.rounding)};
}

inline Filter pillow_filter(const Preprocessing& steps) {
    return steps.resize == Resize::pillow_bicubic ? Filter::bicubic : Filter::bilinear;
}

inline Align tensorflow_align(const Preprocessing& steps) {
    return steps.resize == Resize::tensorflow ? Align::top_left : Align::corners;
}

inline float normalised(float byte, int channel, const Preprocessing& steps) {
    return (byte / 255 - static_cast<float>(steps.mean[channel])) /
           static_cast<float>(steps.deviation[channel]);
}

inline Tensor<float> tensorflow_resized(const ImageView& picture, const Preprocessing& steps) {
    return tensorflow_resize(central_part(picture, steps.central_fraction), steps.width,
                             steps.height, tensorflow_align(steps));
}

}  // namespace preprocess_steps

/// Steps 1 and 2: what the network will see, as a picture. TensorFlow's resize gives fractions,
/// which are rounded here but not in `preprocess`.
inline Image resize_and_crop(const ImageView& picture, const Preprocessing& steps) {
    using namespace preprocess_steps;
    steps.check();
    if (steps.uses_pillow()) {
        const ImageView part = central_part(picture, steps.central_fraction);
        const auto [across, down] = pillow_axes(part, steps);
        return resize(part, across, down, pillow_filter(steps));
    }
    const Tensor<float> exact = tensorflow_resized(picture, steps);
    Image image(steps.width, steps.height);
    for (int i = 0; i < exact.size(); ++i)
        image.pixels[i] = static_cast<std::uint8_t>(std::lround(exact[i]));
    return image;
}

/// Step 3, into picture `n` of a batch that has the picture's height and width.
inline void normalise(const ImageView& picture, const Preprocessing& steps, Tensor<float>& batch,
                      int n) {
    expect_shape("normalise", batch.shape, {batch.shape[0], picture.height, picture.width, 3});
    if (n < 0 || n >= batch.shape[0])
        throw Error("normalise: the batch has no picture " + std::to_string(n));
    const std::ptrdiff_t step = picture.bytes_per_pixel();
    for (int c = 0; c < 3; ++c) {
        std::array<float, 256> input_for{};  // a byte has few values, so each is worked out once
        for (int byte = 0; byte < 256; ++byte) {
            input_for[byte] = preprocess_steps::normalised(static_cast<float>(byte), c, steps);
        }
        for (int y = 0; y < picture.height; ++y) {
            const std::uint8_t* from = picture.row(y) + picture.byte_of(c);
            float* to = &batch(n, y, 0, c);
            for (std::ptrdiff_t x = 0; x < picture.width; ++x)
                to[3 * x] = input_for[from[step * x]];
        }
    }
}

/// Step 3 alone, at the picture's own size.
inline Tensor<float> normalise(const ImageView& picture, const Preprocessing& steps) {
    Tensor<float> input({1, picture.height, picture.width, 3});
    normalise(picture, steps, input, 0);
    return input;
}

/// All three steps: a network's input, [1, height, width, 3].
inline Tensor<float> preprocess(const ImageView& picture, const Preprocessing& steps) {
    if (steps.uses_pillow()) return normalise(resize_and_crop(picture, steps), steps);
    steps.check();
    Tensor<float> input = preprocess_steps::tensorflow_resized(picture, steps);
    for (int i = 0; i < input.size(); i += 3) {
        for (int c = 0; c < 3; ++c)
            input[i + c] = preprocess_steps::normalised(input[i + c], c, steps);
    }
    return input;
}

}  // namespace glassnet
