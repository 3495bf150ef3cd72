// The stream of PPM frames that `detect -` reads. Seeds: tests/reference/values/files/
#include <sstream>
#include <string>

#include <cli/video/frame_stream.hpp>

#include "harness.hpp"

void read_untrusted(std::string_view bytes) {
    std::istringstream in{std::string(bytes)};
    glassnet::cli::FrameStream frames(in);
    while (frames.next()) {
    }
}
