// Chapter 2: the first decisions, from brightness and from colour.
// Usage: 02_thresholds [PHOTO]

#include <algorithm>
#include <cstdio>
#include <numeric>

#include <glassnet/vision/colour.hpp>
#include <glassnet/vision/regions.hpp>
#include <glassnet/vision/threshold.hpp>

#include "support/handbook_fixtures.hpp"
#include "support/photo.hpp"
#include "support/plot.hpp"

using namespace handbook;

namespace {

void split_by_brightness(const Image& picture, const Gallery& gallery) {
    const Plane<float> brightness = luma(picture);
    const Histogram bins = histogram(brightness);
    std::printf("2.1 The histogram, in 16 groups\n");
    for (int first = 0; first < 256; first += 16) {
        const int pixels = std::accumulate(bins.begin() + first, bins.begin() + first + 16, 0);
        const std::string bar(100 * pixels / brightness.size(), '#');
        std::printf("  %3d-%3d %6d %s\n", first, first + 15, pixels, bar.c_str());
    }

    const int cut = otsu(bins);
    const Mask mask = threshold(brightness, cut);
    std::printf("\n2.2, 2.3 Otsu's threshold is %d: %.1f%% of the pixels are on\n", cut,
                100 * mask.mean());
    std::printf("  Bin %d is the dark group's last. The bright group alone is %.1f%%.\n", cut,
                100 * threshold(brightness, cut + 1).mean());

    Plot plot({0, 256}, {0, 1.0 * *std::max_element(bins.begin(), bins.end())}, 1056, 500);
    for (int b = 0; b < 256; ++b) plot.bar(b, b + 1, bins[b], b <= cut ? ink::blue : ink::orange);
    gallery.hang("histogram", plot.picture, "from 0 to 255; Otsu's dark group is blue");
    gallery.hang("otsu", sheet({to_grey(brightness), to_grey(mask, 0, 1)}, 2),
                 "luma, and the mask");
}

void find_red_things(const Image& picture, const Gallery& gallery) {
    const Plane<float> red = redness(picture);
    const Mask mask = threshold(red, 120);
    const std::vector<Region> regions = find_regions(mask, 30);
    std::printf("\n2.4 Regions of redness 120 or more, and of 30 pixels or more: %zu\n",
                regions.size());
    Image marked = picture;
    for (const auto& [box, area] : regions) {
        std::printf("  %d x %d at (%d, %d), area %d\n", box.w, box.h, box.x, box.y, area);
        mark(marked, box);
    }
    gallery.hang("redness", sheet({picture, to_grey(red), to_grey(mask, 0, 1), marked}, 2),
                 "the picture, its redness, the mask, the regions");
}

void find_water(const Image& picture, int first_row, const Gallery& gallery) {
    const Mask water = looks_like_water(picture, first_row);
    std::printf("\nQuestion 3: %.1f%% of the pixels are bright, blue and below row %d\n",
                100 * water.mean(), first_row);
    gallery.hang("water", sheet({picture, to_grey(water, 0, 1)}, 2), "what passes for water");
}

void on_the_scene() {
    const Gallery gallery("02");
    const Image street = scene();
    split_by_brightness(street, gallery);

    std::printf("\n2.4 Brightness hardly tells the car from the road; redness does\n");
    const auto measure = [&](const char* what, const PixelBox& patch) {
        std::printf("  %-4s  luma %.1f  redness %.1f\n", what, luma(street).crop(patch).mean(),
                    redness(street).crop(patch).mean());
    };
    measure("car", {99, 130, 46, 13});
    measure("road", {40, 160, 30, 12});
    find_red_things(street, gallery);
    find_water(street, horizon, gallery);
}

void on_a_photo(const std::string& file) {
    const Gallery gallery("02_photo", {file});
    const Image photo = working_photo(file);
    split_by_brightness(photo, gallery);
    find_red_things(photo, gallery);
    find_water(photo, photo.height * 2 / 5, gallery);  // a guess: the horizon of the scene
}

}  // namespace

int main(int argc, char** argv) try {
    const auto files = arguments(argc, argv, 1, 1, "02_thresholds [PHOTO]");
    files.empty() ? on_the_scene() : on_a_photo(files[0]);
} catch (const Error& error) {
    return fail(error);
}
