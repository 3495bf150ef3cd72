// A robot turns towards an object, and always acts on the camera's newest frame. Frames come on
// standard input as raw RGB; docs/raspberry-pi.md shows how to get them from a camera.
//
//   ffmpeg -re -i video.mp4 -s 640x480 -f rawvideo -pix_fmt rgb24 - |
//       00_robot ssdlite.safetensors 640 480 person
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <optional>
#include <string>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include <glassnet/glassnet.hpp>

#include "support/latest.hpp"

namespace {

struct Frame {
    long long number = 0;
    glassnet::Image picture;
};

/// The motors go here. `turn` is from -1, hard left, to 1, hard right; without one, stop.
void drive(std::optional<double> turn, const std::string& why) {
    if (turn) std::printf("turn %+.2f  %s\n", *turn, why.c_str());
    if (!turn) std::printf("stop        %s\n", why.c_str());
    std::fflush(stdout);
}

void follow(const std::string& label, const glassnet::Detector& detector, Latest<Frame>& latest) {
    constexpr std::chrono::milliseconds patience(500);
    long long previous = 0;
    while (!latest.finished()) {
        const std::optional<Frame> frame = latest.take(patience);
        if (!frame) {
            if (!latest.finished()) drive({}, "the camera is silent");
            continue;
        }
        std::optional<double> turn;
        for (const auto& found : detector.detect(frame->picture, {.min_score = 0.5F})) {
            if (found.label != label) continue;
            turn = 2 * found.box.centre_x() / frame->picture.width - 1;
            break;  // the best comes first
        }
        drive(turn, "frame " + std::to_string(frame->number) + ", after dropping " +
                        std::to_string(frame->number - previous - 1));
        previous = frame->number;
    }
}

bool read_frame(glassnet::Image& picture) {
    return std::fread(picture.pixels.data(), picture.pixels.size(), 1, stdin) == 1;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 5) throw glassnet::Error("usage: 00_robot DETECTOR WIDTH HEIGHT LABEL < FRAMES");
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    const auto detector = glassnet::Detector::load(argv[1]);
    Frame frame{0, glassnet::Image(std::atoi(argv[2]), std::atoi(argv[3]))};
    const std::string label = argv[4];
    if (std::count(detector.labels().begin(), detector.labels().end(), label) == 0) {
        throw glassnet::Error(std::string(argv[1]) + " has no class called " + label);
    }

    // This thread does nothing but read, so no frame grows old in the pipe.
    Latest<Frame> latest;
    auto following = std::async(std::launch::async, [&] { follow(label, detector, latest); });
    while (following.wait_for(std::chrono::seconds(0)) != std::future_status::ready &&
           read_frame(frame.picture)) {
        ++frame.number;
        latest.put(frame);
    }
    latest.close();
    following.wait();
    drive({}, "no more frames");
    following.get();  // throws if `follow` did
} catch (const glassnet::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
