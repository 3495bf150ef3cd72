// Chapter 8: "nothing found" is not "nothing there". Check that the camera could see, and measure
// each condition by itself.
// Usage: 08_limits [PHOTO]

#include <cstdio>

#include <glassnet/detect/score_limit.hpp>
#include <glassnet/vision/colour.hpp>
#include <glassnet/vision/frame_reading.hpp>
#include <glassnet/vision/regions.hpp>
#include <glassnet/vision/threshold.hpp>

#include "support/gallery.hpp"
#include "support/handbook_fixtures.hpp"
#include "support/photo.hpp"

using namespace handbook;

namespace {

/// Runs chapter 2's finder of red things, and words its answer with care. Returns what it saw.
Image report(const char* condition, Image frame) {
    const FrameReading reading = frame_reading(frame);
    std::printf("  %-5s  mean %5.1f  deviation %4.1f  saturation %4.1f %s%s%s\n", condition,
                reading.mean, reading.deviation, reading.saturation, reading.dark() ? " DARK" : "",
                reading.washed_out() ? " WASHED OUT" : "", reading.flat() ? " FLAT" : "");

    const std::vector<Region> found = find_regions(threshold(redness(frame), 120), 30);
    for (const Region& region : found) mark(frame, region.box);
    if (!found.empty()) {
        std::printf("         red regions: %zu\n", found.size());
    } else if (reading.dark() || reading.washed_out() || reading.flat()) {
        std::printf(
            "         nothing found above redness 120, but the frame is too poor to tell\n");
    } else {
        std::printf("         nothing found above redness 120\n");
    }
    return frame;
}

void compare_conditions(const Image& picture, const Gallery& gallery) {
    std::printf("8.1, 8.2 The same things are there each time\n");
    const std::vector<Image> frames = {report("as is", picture), report("night", at_night(picture)),
                                       report("fog", in_fog(picture))};
    gallery.hang("conditions", sheet(frames, 2), "as it is, at night and in fog");
}

void compare_sizes() {
    const handbook::Survey survey;
    const auto print = [](const char* which, const std::vector<JudgedAnswer>& answers, int real) {
        const PrecisionRecall point = precision_recall_at(answers, real, 0.5F);
        std::printf("  %-5s  %3d of %3d  %.0f%%\n", which, point.correct, real,
                    100 * point.recall());
    };
    std::printf("\n8.2, 8.4 One figure hides a weak spot. Objects that chapter 6 finds at 0.5:\n");
    print("all", survey.all, handbook::Survey::objects);
    print("small", survey.on_small, handbook::Survey::small_objects);
    print("large", survey.on_large, handbook::Survey::large_objects);
}

void count_cameras() {
    const int video = 53, still = 2675, view_only = 857, off = 477;
    const int all = video + still + view_only + off;
    std::printf("\n8.3 Of the handbook's %d cameras, %d can be read: %.0f%%\n", all, video + still,
                100.0 * (video + still) / all);
}

}  // namespace

int main(int argc, char** argv) try {
    const auto files = arguments(argc, argv, 1, 1, "08_limits [PHOTO]");
    if (files.empty()) {
        compare_conditions(scene(), Gallery("08"));
        compare_sizes();
        count_cameras();
    } else {
        compare_conditions(working_photo(files[0]), Gallery("08_photo", files));
    }
} catch (const Error& error) {
    return fail(error);
}
