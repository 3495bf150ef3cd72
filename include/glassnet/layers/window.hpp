#pragma once

#include <string>

#include "../core/error.hpp"
#include "../core/shape.hpp"

namespace glassnet {

/// How many zeros surround a picture before a window slides over it.
enum class Padding {
    symmetric,  ///< PyTorch's habit: (size - 1) / 2 on every side.
    same,       ///< TensorFlow's: just enough for ceil(in / stride) outputs, the odd one last.
    none,
};

/// Where a window goes along one axis of the input.
struct Slide {
    int in;      // input positions
    int out;     // output positions
    int stride;  // input positions between two outputs
    int before;  // zeros in front of input position 0

    /// The input position under tap `k` of the window, when it makes output `position`.
    int source(int position, int k) const { return position * stride + k - before; }

    /// False in the padding.
    bool inside(int source) const { return 0 <= source && source < in; }
};

/// The window that a convolution or a pooling layer slides over pictures. Handbook 3.1.
struct Window {
    int height = 3;
    int width = 3;
    int stride = 1;
    Padding padding = Padding::symmetric;

    Slide down(const Shape& input) const { return slide(input[1], height); }
    Slide across(const Shape& input) const { return slide(input[2], width); }

    Shape output(const Shape& input, int channels) const {
        return {input[0], down(input).out, across(input).out, channels};
    }

    /// The check with which a sliding layer begins.
    void expect_fit(const char* layer, const Shape& input) const {
        expect_pictures(layer, input);
        try {
            output(input, 1);
        } catch (const Error& error) {
            throw Error(layer + (": window [" + std::to_string(height) + ", ") +
                        std::to_string(width) + "] on " + to_string(input) + ": " + error.what());
        }
    }

private:
    /// out = (in + zeros - size) / stride + 1, rounded down
    Slide slide(int in, int size) const {
        if (size < 1 || stride < 1) throw Error("a window's size and stride must be at least 1");
        int zeros = 0;
        if (padding == Padding::symmetric) zeros = (size - 1) / 2 * 2;
        if (padding == Padding::same) zeros = (in - 1) / stride * stride + size - in;
        if (zeros < 0) zeros = 0;
        if (in + zeros < size) {
            throw Error("a window of " + std::to_string(size) + " does not fit in " +
                        std::to_string(in) + " pixels");
        }
        return {in, (in + zeros - size) / stride + 1, stride, zeros / 2};
    }
};

}  // namespace glassnet
