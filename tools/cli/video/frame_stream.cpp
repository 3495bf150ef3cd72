#include "frame_stream.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace glassnet::cli {
namespace {

constexpr const char* how_to_stream =
    "Feed it like this:\n  ffmpeg -i VIDEO -f image2pipe -c:v ppm - | glassnet detect -";

bool is_blank(int byte) { return byte == ' ' || ('\t' <= byte && byte <= '\r'); }

/// Memory is taken as the bytes arrive, not on a header's word.
std::vector<std::uint8_t> read_samples(std::istream& in, std::size_t size) {
    constexpr std::size_t step = 32 << 20;
    std::vector<std::uint8_t> bytes;
    while (bytes.size() < size) {
        const std::size_t had = bytes.size(), more = (std::min)(step, size - had);
        bytes.resize(had + more);
        if (!in.read(reinterpret_cast<char*>(&bytes[had]), static_cast<std::streamsize>(more))) {
            throw Error("it is cut off after " + std::to_string(had + in.gcount()) + " of its " +
                        std::to_string(size) + " bytes of pixels");
        }
    }
    return bytes;
}

/// Brings samples from 0..largest to 0..255. Above 255, each has two bytes, the high one first.
void rescale_to_bytes(std::vector<std::uint8_t>& samples, int largest) {
    const bool wide = largest > 255;
    const std::size_t count = samples.size() / (wide ? 2 : 1);
    for (std::size_t i = 0; i < count; ++i) {
        const int value = wide ? samples[2 * i] * 256 + samples[2 * i + 1] : samples[i];
        samples[i] =
            static_cast<std::uint8_t>((std::min)(255, (value * 255 + largest / 2) / largest));
    }
    samples.resize(count);
}

}  // namespace

std::optional<Image> FrameStream::next() {
    while (is_blank(in_.peek())) in_.get();
    if (in_.peek() == EOF) {
        if (count_ > 0) return std::nullopt;
        throw Error(std::string("standard input has no frames. ") + how_to_stream);
    }
    try {
        Image frame = read_frame();
        ++count_;
        return frame;
    } catch (const Error& error) {
        throw Error("frame " + std::to_string(count_ + 1) + " on standard input: " + error.what());
    }
}

Image FrameStream::read_frame() {
    const int kind = in_.get() == 'P' ? read_header_byte() : 0;
    if (kind != '6' && kind != '5') {
        throw Error(std::string("it is not a binary PPM picture. ") + how_to_stream);
    }
    const int width = read_number("width"), height = read_number("height");
    const int largest = read_number("largest value");
    expect_image_size(width, height);
    if (largest < 1 || largest > 65535) throw Error("its largest value must be from 1 to 65535");

    const std::size_t channels = kind == '6' ? 3 : 1, depth = largest > 255 ? 2 : 1;
    std::vector<std::uint8_t> samples = read_samples(in_, channels * depth * width * height);
    if (largest != 255) rescale_to_bytes(samples, largest);
    if (channels == 1) return to_image({samples.data(), width, height, PixelFormat::grey});
    Image frame;
    frame.width = width;
    frame.height = height;
    frame.pixels = std::move(samples);
    return frame;
}

/// Takes the one blank that ends the number too.
int FrameStream::read_number(const char* what) {
    int byte = read_header_byte(), number = 0;
    while (is_blank(byte)) byte = read_header_byte();
    for (; !is_blank(byte); byte = read_header_byte()) {
        if (byte < '0' || byte > '9' || number >= 100'000'000) {
            throw Error(std::string("its header has no valid ") + what);
        }
        number = number * 10 + (byte - '0');
    }
    return number;
}

/// A comment, from # to the end of its line, reads as that line's end.
int FrameStream::read_header_byte() {
    int byte = in_.get();
    if (byte == '#') {
        while (byte != '\n' && byte != '\r' && byte != EOF) byte = in_.get();
    }
    if (byte == EOF) throw Error("it is cut off in its header");
    return byte;
}

std::istream& binary_input() {
    if (isatty(0)) throw Error(std::string("- reads frames from a pipe. ") + how_to_stream);
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    std::cin.tie(nullptr);  // other threads print while this one reads
    return std::cin;
}

}  // namespace glassnet::cli
