// Chapter 4: subtract one frame from the next, and what is left has moved.
// Usage: 04_motion [PHOTO [LATER_PHOTO]]

#include <cstdio>

#include <glassnet/vision/luma.hpp>
#include <glassnet/vision/motion.hpp>

#include "support/gallery.hpp"
#include "support/handbook_fixtures.hpp"
#include "support/photo.hpp"

using namespace handbook;

namespace {

/// The steps of `find_motion`, one at a time.
void show_steps(const Image& before, const Image& after, const Gallery& gallery) {
    const Plane<float> difference = frame_difference(luma(before), luma(after));
    const Mask changed = threshold(difference, 18);
    const Mask grown = dilate(changed);
    const std::vector<Region> regions = find_regions(grown, 12);

    std::printf("4.2 %.1f%% of the pixels changed by 18 or more. Regions: %zu\n",
                100 * changed.mean(), regions.size());
    if (regions.empty()) std::printf("  No change found above 18; a still object makes none.\n");
    Image marked = after;
    for (const auto& [box, area] : regions) {
        std::printf("  %2d x %2d at (%3d, %3d), area %d\n", box.w, box.h, box.x, box.y, area);
        mark(marked, box);
    }
    gallery.hang("frames", sheet({before, after}, 2), "before and after");
    gallery.hang(
        "steps",
        sheet({to_grey(difference), to_grey(changed, 0, 1), to_grey(grown, 0, 1), marked}, 2),
        "difference, threshold, dilation, regions");
}

/// Too low a limit finds the sensor's noise; too high a limit loses the dark vehicles.
void sweep(const char* title, const Image& before, const Image& after) {
    std::printf("\n4.3 %s\n  delta  changed  regions\n", title);
    for (const double delta : {4, 8, 18, 40, 90}) {
        const Motion motion = find_motion(luma(before), luma(after), {.delta = delta});
        std::printf("  %5.0f  %6.1f%%  %7zu\n", delta, 100 * motion.changed_share,
                    motion.regions.size());
    }
}

void on_the_scene() {
    show_steps(scene(0), scene(1), Gallery("04"));
    sweep("Nothing moved, and only the noise is new", scene(0), scene(0, /*seed=*/99));
    sweep("Three vehicles moved", scene(0), scene(1));
}

/// A second frame for those who have only one photo.
Image with_its_middle_moved(const Image& photo) {
    std::printf("There is no later photo, so the middle of this one moves 12 pixels right.\n");
    const int x = photo.width * 2 / 5, y = photo.height * 2 / 5;
    Image later = photo;
    paste(later, ImageView(photo).crop(x, y, photo.width - 2 * x, photo.height - 2 * y), x + 12, y);
    return later;
}

void on_photos(const std::vector<std::string>& files) {
    const Image before = working_photo(files[0]);
    const Image after = files.size() == 2 ? working_photo(files[1]) : with_its_middle_moved(before);
    show_steps(before, after, Gallery("04_photo", files));
    sweep("Other limits", before, after);
}

}  // namespace

int main(int argc, char** argv) try {
    const auto files = arguments(argc, argv, 1, 2, "04_motion [PHOTO [LATER_PHOTO]]");
    files.empty() ? on_the_scene() : on_photos(files);
} catch (const Error& error) {
    return fail(error);
}
