#include <doctest/doctest.h>

#include <atomic>
#include <sstream>
#include <thread>

#include <cli/video/answer_frames.hpp>

#include "../support/errors.hpp"
#include "../support/mutation.hpp"

using namespace glassnet;
using namespace std::string_literals;

namespace {

std::vector<Image> frames_of(const std::string& bytes) {
    std::istringstream in(bytes);
    cli::FrameStream stream(in);
    std::vector<Image> frames;
    while (std::optional<Image> frame = stream.next()) frames.push_back(*frame);
    return frames;
}

using Bytes = std::vector<std::uint8_t>;

}  // namespace

TEST_CASE("frames may differ in size, and pixels may look like blanks or comments") {
    const auto frames = frames_of(
        "P6\n2 1\n255\n\n #abc"
        "P6 # a comment\r\n1\t1#another\n255 xyz\r\n");
    REQUIRE(frames.size() == 2);
    CHECK(frames[0].width == 2);
    CHECK(frames[0].pixels == Bytes{'\n', ' ', '#', 'a', 'b', 'c'});
    CHECK(frames[1].pixels == Bytes{'x', 'y', 'z'});
}

TEST_CASE("grey frames and the 16-bit frames of HDR video become 8-bit colour") {
    CHECK(frames_of("P5 1 1 255 a")[0].pixels == Bytes{'a', 'a', 'a'});
    CHECK(frames_of("P6 1 1 65535 \xFF\xFF\x80\x80\x00\x01"s)[0].pixels == Bytes{255, 128, 0});
    CHECK(frames_of("P6 1 1 15 \x0F\x05\x7F")[0].pixels == Bytes{255, 85, 255});
}

TEST_CASE("a frame is returned without a look at the next") {
    std::istringstream in("P6 1 1 255 abcP6");
    cli::FrameStream(in).next();
    CHECK(in.tellg() == 14);
}

TEST_CASE("frames are answered in order, a few at a time, up to the first that fails") {
    std::string bytes;
    for (int i = 1; i <= 120; ++i) bytes += "P5 1 1 255 "s + static_cast<char>(i);
    for (const int threads : {1, 3}) {
        std::istringstream in(bytes + "P6 1");
        cli::FrameStream frames(in);
        std::atomic<int> used = 0, too_early = 0;
        const auto answer = [&](const Image& frame, std::int64_t number) {
            too_early += number > used + 4 * threads + 1;
            if (number % 50 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
            return std::to_string(frame.pixels[0] + 1000 * number);
        };
        const auto use = [&](const std::string& text) { CHECK(std::stoi(text) == 1001 * ++used); };
        test::check_error([&] { cli::answer_frames(frames, threads, answer, use); }, {"frame 121"});
        CHECK(used == 120);
        CHECK(too_early == 0);
    }
}

TEST_CASE("a bad stream's message names the frame and the cause") {
    const std::string good = "P6 1 1 255 abc";
    test::check_error([] { frames_of(""); }, {"no frames", "ffmpeg"});
    test::check_error([] { frames_of("\x89PNG"); }, {"frame 1", "not a binary PPM", "-c:v ppm"});
    test::check_error([] { frames_of("P6 0 1 255 "); }, {"0 x 1"});
    test::check_error([] { frames_of("P6 1 -1 255 "); }, {"height"});
    test::check_error([] { frames_of("P6 99999999999 1 255 "); }, {"width"});
    test::check_error([] { frames_of("P6 99999 99999 255 "); }, {"99999 x 99999"});
    test::check_error([] { frames_of("P6 15000 15000 65535 abc"); }, {"cut off after 3 of"});
    test::check_error([] { frames_of("P6 1 1 0 abc"); }, {"largest value"});
    for (std::size_t length = 1; length < good.size(); ++length) {
        test::check_error([&] { frames_of(good + good.substr(0, length)); },
                          {"frame 2", "cut off"});
    }
}

TEST_CASE("a mutated stream gives whole frames or an error") {
    const std::string valid = "P6\n2 2\n255\nabcdefghijklP5 # grey\n3 1 1023 aabbcc";
    const int refused = test::count_refused_mutations(valid, 5000, [](const std::string& bytes) {
        for (const Image& frame : frames_of(bytes)) {
            CHECK(frame.pixels.size() == std::size_t{3} * frame.width * frame.height);
        }
    });
    CHECK(refused > 2000);
    CHECK(refused < 5000);
}
