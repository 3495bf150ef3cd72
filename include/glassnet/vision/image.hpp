#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "../core/error.hpp"

namespace glassnet {

/// The largest picture. A 200-megapixel phone photo fits.
inline constexpr std::int64_t max_image_pixels = 250'000'000, max_image_side = 1'000'000;

inline void expect_image_size(std::int64_t width, std::int64_t height) {
    const bool sides =
        0 < width && width <= max_image_side && 0 < height && height <= max_image_side;
    if (sides && width * height <= max_image_pixels) return;
    throw Error("a picture of " + std::to_string(width) + " x " + std::to_string(height) +
                " pixels is outside the limits: 1 to 1,000,000 a side and 250 million in all");
}

/// A picture that owns its pixels: rows from the top, each pixel as red, green and blue bytes.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;

    Image() = default;

    /// All black.
    Image(int columns, int rows) : width(columns), height(rows) {
        expect_image_size(width, height);
        pixels.resize(std::size_t{3} * width * height);
    }

    std::uint8_t* row(int y) { return &pixels[offset(y, 0, 0)]; }
    const std::uint8_t* row(int y) const { return &pixels[offset(y, 0, 0)]; }

    /// Row first, as in a tensor.
    std::uint8_t& operator()(int y, int x, int channel) { return pixels[offset(y, x, channel)]; }
    std::uint8_t operator()(int y, int x, int c) const { return pixels[offset(y, x, c)]; }

    bool operator==(const Image&) const = default;

private:
    std::size_t offset(int y, int x, int channel) const {
        assert(0 <= y && y < height && 0 <= x && x < width && 0 <= channel && channel < 3);
        return (static_cast<std::size_t>(y) * width + x) * 3 + channel;
    }
};

/// The bytes of one pixel, in memory order. Alpha is ignored.
enum class PixelFormat { rgb, bgr, rgba, bgra, grey };

/// Looks at pixels that someone else owns, such as a camera's frame, and copies nothing.
///
///   ImageView(frame.data, frame.cols, frame.rows, PixelFormat::bgr, frame.step)
struct ImageView {
    const std::uint8_t* data;  // the top left pixel
    int width;
    int height;
    PixelFormat format;
    std::ptrdiff_t stride;  // bytes from a row to the one below; negative for bottom-up bitmaps

    /// A `row_stride` of 0 means that the rows follow each other without a gap.
    ImageView(const std::uint8_t* top_left, int columns, int rows,
              PixelFormat order = PixelFormat::rgb, std::ptrdiff_t row_stride = 0)
        : data(top_left), width(columns), height(rows), format(order), stride(row_stride) {
        expect_image_size(width, height);
        if (!data) throw Error("ImageView: the pointer to the pixels is null");
        const std::ptrdiff_t row_bytes = std::ptrdiff_t{width} * bytes_per_pixel();
        if (stride == 0) stride = row_bytes;
        if (-row_bytes < stride && stride < row_bytes) {
            throw Error("ImageView: a row takes " + std::to_string(row_bytes) +
                        " bytes, but the stride is " + std::to_string(stride) +
                        "; give the stride in bytes, not in pixels");
        }
    }

    // NOLINTNEXTLINE(google-explicit-constructor): an Image goes wherever a view is asked for
    ImageView(const Image& image) : ImageView(image.pixels.data(), image.width, image.height) {
        if (image.pixels.size() != std::size_t{3} * width * height) {
            throw Error("an Image must hold 3 * width * height bytes");
        }
    }

    int bytes_per_pixel() const {
        if (format == PixelFormat::grey) return 1;
        return format == PixelFormat::rgb || format == PixelFormat::bgr ? 3 : 4;
    }

    /// Which byte of a pixel holds red (0), green (1) or blue (2).
    int byte_of(int channel) const {
        if (format == PixelFormat::grey) return 0;
        return format == PixelFormat::bgr || format == PixelFormat::bgra ? 2 - channel : channel;
    }

    const std::uint8_t* row(int y) const { return data + y * stride; }

    /// Red (0), green (1) or blue (2) of one pixel, whatever the format.
    std::uint8_t operator()(int y, int x, int channel) const {
        assert(0 <= y && y < height && 0 <= x && x < width && 0 <= channel && channel < 3);
        return row(y)[x * bytes_per_pixel() + byte_of(channel)];
    }

    /// A rectangle of the same pixels.
    ImageView crop(int left, int top, int columns, int rows) const {
        if (left < 0 || top < 0 || columns > width - left || rows > height - top) {
            throw Error("ImageView: the crop reaches outside the picture");
        }
        return {row(top) + std::ptrdiff_t{left} * bytes_per_pixel(), columns, rows, format, stride};
    }
};

/// A copy of the pixels, as RGB.
inline Image to_image(const ImageView& view) {
    Image image(view.width, view.height);
    const int step = view.bytes_per_pixel(), red = view.byte_of(0), green = view.byte_of(1),
              blue = view.byte_of(2);
    for (int y = 0; y < view.height; ++y) {
        const std::uint8_t* from = view.row(y);
        std::uint8_t* to = image.row(y);
        if (view.format == PixelFormat::rgb) {
            std::memcpy(to, from, std::size_t{3} * view.width);
            continue;
        }
        int x = 0;
        if (view.format == PixelFormat::rgba) {
            // One move for each pixel: the next one covers the alpha.
            for (const int last = view.width - 1; x < last; ++x, from += 4, to += 3)
                std::memcpy(to, from, 4);
        }
        for (; x < view.width; ++x, from += step, to += 3) {
            to[0] = from[red];
            to[1] = from[green];
            to[2] = from[blue];
        }
    }
    return image;
}

}  // namespace glassnet
