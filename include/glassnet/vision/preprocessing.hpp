#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "../core/error.hpp"

namespace glassnet {

enum class Resize { pillow_bicubic, pillow_bilinear, tensorflow, tensorflow_align_corners };

/// Libraries disagree by a pixel on the resized long side and on where a centre crop begins.
enum class Rounding {
    torchvision,   ///< And timm. Long side rounded down; crop at (n - size) / 2, half to even.
    transformers,  ///< Long side rounded down; crop at (n - size) / 2, rounded down.
    onnx_zoo,      ///< Long side rounded to nearest; crop at n / 2 - size / 2, each rounded down.
};

/// How a picture of any size becomes a network's input. A network only knows pictures that were
/// prepared as in its training, so a model file carries this. The defaults are timm's.
///
///   1. Keep the `central_fraction` of each axis.
///   2. Resize it so that its short side is `short_side`, and crop the centre to `width` x
///      `height`. With a `short_side` of 0, stretch all of it to that size instead.
///   3. input = (byte / 255 - mean) / deviation, for red, green and blue.
struct Preprocessing {
    static constexpr int max_side = 8192;

    int width = 224;
    int height = 224;
    double central_fraction = 1;
    int short_side = 256;
    Resize resize = Resize::pillow_bicubic;
    Rounding rounding = Rounding::torchvision;
    std::array<double, 3> mean = {0.485, 0.456, 0.406};
    std::array<double, 3> deviation = {0.229, 0.224, 0.225};

    /// TensorFlow's habit: the whole picture, stretched, from -1 to 1.
    static Preprocessing tensorflow(int columns, int rows) {
        return {.width = columns,
                .height = rows,
                .short_side = 0,
                .resize = Resize::tensorflow,
                .mean = {0.5, 0.5, 0.5},
                .deviation = {0.5, 0.5, 0.5}};
    }

    /// The same steps for another input size. The crop keeps the same share of the picture.
    Preprocessing with_size(int columns, int rows) const {
        check();
        Preprocessing changed = *this;
        changed.width = columns;
        changed.height = rows;
        changed.short_side = 0;
        changed.check();
        changed.short_side = short_side * (std::min)(columns, rows) / (std::min)(width, height);
        return changed;
    }

    bool uses_pillow() const {
        return resize == Resize::pillow_bicubic || resize == Resize::pillow_bilinear;
    }

    /// Throws if the steps cannot be carried out.
    void check() const {
        const auto expect = [](bool holds, const char* rule) {
            if (!holds) throw Error(std::string("preprocessing: ") + rule);
        };
        expect(0 < width && width <= max_side && 0 < height && height <= max_side,
               "the input's width and height must be from 1 to 8192");
        expect(0 < central_fraction && central_fraction <= 1,
               "central_fraction must be above 0 and at most 1");
        expect(short_side == 0 ||
                   ((std::min)(width, height) <= short_side && short_side <= 8 * max_side),
               "short_side must be 0, or from the input's short side to 65536");
        expect(short_side == 0 || uses_pillow(), "TensorFlow's resize needs a short_side of 0");
        for (int c = 0; c < 3; ++c) {
            expect(-1e6 < mean[c] && mean[c] < 1e6, "each mean must be between -1e6 and 1e6");
            expect(1e-6 < deviation[c] && deviation[c] < 1e6,
                   "each deviation must be between 1e-6 and 1e6");
        }
    }

    bool operator==(const Preprocessing&) const = default;
};

}  // namespace glassnet
