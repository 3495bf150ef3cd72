// Chapter 2.
#include <glassnet/vision/colour.hpp>
#include <glassnet/vision/regions.hpp>
#include <glassnet/vision/threshold.hpp>

#include "printed.hpp"

using namespace glassnet;
using namespace glassnet::test;

TEST_CASE("2.1: the histogram truncates and clamps") {
    const Histogram bins = histogram(luma(street()));
    CHECK(std::vector(&bins[101], &bins[105]) == std::vector{1596, 1606, 744, 0});
    const Histogram odd = histogram(plane_of<float>(6, {-5, 0.9F, 1, 254.9F, 255, 1e30F}));
    CHECK(std::vector{odd[0], odd[1], odd[254], odd[255]} == std::vector{2, 1, 1, 2});
}

TEST_CASE("2.2, 2.3: Otsu's threshold is 103, and 39.2% of the scene is on") {
    const Plane<float> brightness = luma(street());
    REQUIRE(otsu(histogram(brightness)) == 103);
    CHECK(printed(100 * threshold(brightness, 103).mean(), 1) == 39.2);
    CHECK(printed(57'600 * threshold(brightness, 103).mean(), 0) == 22'604);
    CHECK(printed(100 * threshold(brightness, 104).mean(), 1) == 38.0);
    CHECK(threshold(plane_of<float>(3, {4.9F, 5, 6}), 5) == plane_of<std::uint8_t>(3, {0, 1, 1}));
}

TEST_CASE("2.3: the first best cut wins, and without a cut the answer is 127") {
    Histogram bins{};
    CHECK(otsu(bins) == 127);
    bins[40] = 100'000'000;
    CHECK(otsu(bins) == 127);
    bins[200] = 100'000'000;
    CHECK(otsu(bins) == 40);
}

TEST_CASE("2.4: redness finds the car that brightness cannot") {
    const PixelBox body = {99, 130, 46, 13}, road = {40, 160, 30, 12};
    const Plane<float> brightness = luma(street()), red = redness(street());
    CHECK(printed(brightness.crop(body).mean(), 1) == 81.6);
    CHECK(printed(brightness.crop(road).mean(), 1) == 72.0);
    CHECK(printed(red.crop(body).mean(), 1) == 268.0);
    CHECK(red.crop(road).mean() == 0);
    CHECK(find_regions(threshold(red, 120), 30) == std::vector<Region>{{{96, 118, 52, 28}, 1086}});
}

TEST_CASE("2, question 3: the water rule finds the puddle, and needs its horizon") {
    const auto found = find_regions(looks_like_water(street(), handbook::horizon));
    REQUIRE(found.size() == 1);
    CHECK(found[0].box == PixelBox{214, 146, 70, 22});
    CHECK(looks_like_water(street(), -1)(10, 160) == 1);  // the sky
}
