#pragma once

#include <cstdint>
#include <istream>
#include <optional>

#include <glassnet/vision/image.hpp>

namespace glassnet::cli {

/// Reads binary PPM or PGM pictures that follow each other, as ffmpeg writes them:
///
///   P6 <space> width <space> height <space> largest value <one space> pixels
///
/// It never reads past the frame that it returns, so a live camera's frames are not held back.
class FrameStream {
public:
    explicit FrameStream(std::istream& in) : in_(in) {}

    /// Nothing at the end of the stream. Throws if a frame is cut off or malformed, or if the
    /// stream has no frame at all.
    std::optional<Image> next();

    /// How many frames have been returned.
    std::int64_t count() const { return count_; }

private:
    Image read_frame();
    int read_number(const char* what);
    int read_header_byte();

    std::istream& in_;
    std::int64_t count_ = 0;
};

/// Standard input, set to pass bytes through unchanged. Throws if it is a terminal.
std::istream& binary_input();

}  // namespace glassnet::cli
