// Chapter 4.
#include <algorithm>
#include <string>

#include <glassnet/vision/motion.hpp>

#include "printed.hpp"

using namespace glassnet;
using namespace glassnet::test;

namespace {

Mask mask_of(const std::vector<std::string>& rows) {
    Mask mask(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int y = 0; y < mask.height; ++y)
        for (int x = 0; x < mask.width; ++x) mask(y, x) = rows[y][x] == '#';
    return mask;
}

}  // namespace

TEST_CASE("4.2: three vehicles make nine regions") {
    const std::vector<Region> nine = {
        {{149, 141, 28, 22}, 616}, {{137, 117, 26, 14}, 308}, {{104, 119, 24, 12}, 287},
        {{203, 93, 18, 20}, 284},  {{179, 93, 17, 20}, 276},  {{192, 108, 16, 5}, 80},
        {{98, 143, 12, 5}, 60},    {{120, 143, 12, 5}, 60},   {{134, 143, 12, 5}, 60}};
    CHECK(find_motion(luma(street()), luma(handbook::scene(1))).regions == nine);
}

TEST_CASE("4.3: the sweep over delta") {
    const Plane<float> first = luma(street());
    const Plane<float> still = luma(handbook::scene(0, 99)), moved = luma(handbook::scene(1));
    const auto check = [&](const Plane<float>& later, double delta, double percent, int regions) {
        CAPTURE(delta);
        const Motion motion = find_motion(first, later, {.delta = delta});
        CHECK(printed(100 * motion.changed_share, 1) == percent);
        CHECK(std::ssize(motion.regions) == regions);
        std::string sizes;
        for (const Region& region : motion.regions)
            sizes += std::to_string(region.box.w) + "x" + std::to_string(region.box.h) + " ";
        return sizes;
    };
    check(still, 4, 31.7, 1);
    check(still, 8, 0.8, 60);
    for (const double delta : {18, 40, 90}) check(still, delta, 0, 0);
    check(moved, 4, 34.7, 1);
    check(moved, 8, 4.3, 59);
    check(moved, 18, 2.5, 9);
    CHECK(check(moved, 40, 1.2, 8) == "28x22 18x20 17x20 16x5 12x5 12x5 12x5 5x7 ");
    CHECK(check(moved, 90, 0.7, 5) == "18x19 17x19 6x17 16x4 5x7 ");
}

TEST_CASE("4.2: dilation stops at the frame") {
    CHECK(dilate(mask_of({"....#", ".....", ".....", "#...."})) ==
          mask_of({"...##", "...##", "##...", "##..."}));
}

TEST_CASE("4.2: corners do not join regions, nor do the two ends of a row") {
    const Mask mask = mask_of({"#.#..#", "#.#.#.", "###..#", ".....#"});
    const std::vector<Region> all = {
        {{0, 0, 3, 3}, 7}, {{5, 2, 1, 2}, 2}, {{5, 0, 1, 1}, 1}, {{4, 1, 1, 1}, 1}};
    CHECK(find_regions(mask) == all);
    CHECK(find_regions(mask, 2) == std::vector{all[0], all[1]});
}

TEST_CASE("a region of a million pixels needs no deep call stack") {
    Mask mask(1000, 1000);
    std::fill(mask.values.begin(), mask.values.end(), 1);
    CHECK(find_regions(mask) == std::vector<Region>{{{0, 0, 1000, 1000}, 1'000'000}});
}

TEST_CASE("frames of two sizes are refused") {
    check_error([] { find_motion({3, 2}, {2, 3}); }, {"3 x 2", "2 x 3"});
}
