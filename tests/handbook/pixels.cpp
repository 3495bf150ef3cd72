// Chapter 1.
#include <numeric>

#include <glassnet/vision/colour.hpp>
#include <glassnet/vision/pixelate.hpp>

#include "printed.hpp"

using namespace glassnet;
using namespace glassnet::test;

TEST_CASE("the scene's bytes have the handbook's sums") {
    const auto sum = [](const Image& picture) {
        return std::accumulate(picture.pixels.begin(), picture.pixels.end(), 0);
    };
    CHECK(street().pixels.size() == 172'800);
    CHECK(sum(street()) == 21'601'004);
    CHECK(sum(handbook::scene(1)) == 21'619'693);
}

TEST_CASE("1.2: four pixels and their brightness") {
    const Plane<float> brightness = luma(street());
    const auto check = [&](int x, int y, Colour colour, double expected) {
        CHECK(colour_at(street(), x, y) == colour);
        CHECK(printed(brightness(y, x), 1) == expected);
    };
    check(160, 10, {160, 187, 218}, 182.5);
    check(120, 170, {71, 73, 78}, 73.0);
    check(100, 138, {174, 40, 36}, 79.6);
    check(249, 157, {168, 188, 212}, 184.8);
}

TEST_CASE("1.2: two rows of the window") {
    const Plane<float> window = luma(street()).crop({93, 115, 16, 8});
    const auto row = [&](int y) {
        std::vector<int> values(16);
        for (int x = 0; x < 16; ++x) values[x] = handbook::nearest(window(y, x));
        return values;
    };
    CHECK(row(3) == std::vector{72, 71, 75, 83, 81, 79, 84, 82, 79, 82, 81, 84, 79, 83, 84, 82});
    CHECK(row(5) == std::vector{70, 71, 70, 82, 80, 84, 85, 80, 80, 80, 80, 86, 47, 46, 52, 49});
}

TEST_CASE("1.3: luma, in any pixel format") {
    CHECK(printed(luma(174, 40, 36), 2) == 79.61);
    CHECK(printed(luma(255, 255, 0), 2) == 225.93);  // the handbook prints 225.4
    for (int grey = 0; grey < 256; ++grey) CHECK(luma(grey, grey, grey) == grey);
    const std::vector<std::uint8_t> bgra = {36, 40, 174, 255};
    CHECK(printed(luma(ImageView(bgra.data(), 1, 1, PixelFormat::bgra))(0, 0), 2) == 79.61);
}

TEST_CASE("1.4: one channel at a time") {
    const Image pixel = row_of({{1, 2, 3}});
    CHECK(keep_channel(pixel, 0) == row_of({{1, 0, 0}}));
    CHECK(keep_channel(pixel, 1) == row_of({{0, 2, 0}}));
    CHECK(keep_channel(pixel, 2) == row_of({{0, 0, 3}}));
    check_error([&] { keep_channel(pixel, 3); }, {"blue"});
}

TEST_CASE("1.5: a block takes the mean of the pixels that it has, and a half goes to even") {
    const Image picture = row_of({{0, 1, 10}, {1, 2, 20}, {7, 8, 9}});
    CHECK(pixelate(picture, 2) == row_of({{0, 2, 15}, {0, 2, 15}, {7, 8, 9}}));
    CHECK(pixelate(picture, 1000) == row_of({{3, 4, 13}, {3, 4, 13}, {3, 4, 13}}));
    CHECK(pixelate(street(), 1) == street());
    const Image coarse = pixelate(street(), 32);
    CHECK(colour_at(coarse, 319, 179) == mean_colour(ImageView(street()).crop(288, 160, 32, 20)));
    check_error([&] { pixelate(picture, 0); }, {"at least 1"});
}

TEST_CASE("a crop stays inside its plane") {
    const Plane<float> plane(4, 3);
    for (const PixelBox& box : {PixelBox{-1, 0, 2, 2}, {3, 0, 2, 2}, {0, 2, 2, 2}, {0, 0, 0, 1}}) {
        CHECK_THROWS_AS(plane.crop(box), Error);
    }
}
