// Chapter 3.
#include <glassnet/vision/convolve.hpp>

#include "printed.hpp"

using namespace glassnet;
using namespace glassnet::test;

TEST_CASE("3.1: the worked sums are 588 and -14") {
    const auto patch = plane_of<float>(3, {74, 222, 225, 72, 217, 218, 72, 221, 217});
    CHECK(convolve(patch, kernel3x3::vertical)(1, 1) == 588);
    const Plane<float> result = convolve(luma(street()), kernel3x3::vertical);
    CHECK(printed(result(104, 190), 3) == 588.464);
    CHECK(printed(result(170, 110), 0) == -14);
}

TEST_CASE("3.1: the kernel is not flipped, and the border repeats") {
    const auto plane = plane_of<float>(3, {1, 2, 3, 4, 5, 6});
    const Kernel3x3 up_left = {{{1, 0, 0}, {}, {}}}, down_right = {{{}, {}, {0, 0, 1}}};
    CHECK(convolve(plane, up_left) == plane_of<float>(3, {1, 1, 2, 1, 1, 2}));
    CHECK(convolve(plane, down_right) == plane_of<float>(3, {5, 6, 6, 5, 6, 6}));
}

TEST_CASE("3.2: a single bright pixel shows each kernel's weights, backwards") {
    const auto spot = plane_of<float>(3, {0, 0, 0, 0, 1, 0, 0, 0, 0});
    const auto weights = [&](const Kernel3x3& kernel) {
        const Plane<float> result = convolve(spot, kernel);
        return std::vector(result.values.rbegin(), result.values.rend());
    };
    using Nine = std::vector<float>;
    CHECK(weights(kernel3x3::identity) == spot.values);
    CHECK(weights(kernel3x3::blur) == Nine(9, 1.0F / 9));
    CHECK(weights(kernel3x3::sharpen) == Nine{0, -1, 0, -1, 5, -1, 0, -1, 0});
    CHECK(weights(kernel3x3::emboss) == Nine{-2, -1, 0, -1, 1, 1, 0, 1, 2});
    CHECK(weights(kernel3x3::edges) == Nine{-1, -1, -1, -1, 8, -1, -1, -1, -1});
    CHECK(weights(kernel3x3::vertical) == Nine{-1, 0, 1, -2, 0, 2, -1, 0, 1});
    CHECK(weights(kernel3x3::horizontal) == Nine{-1, -2, -1, 0, 0, 0, 1, 2, 1});
}

TEST_CASE("3.3: a slope of 3 across and 4 down has Sobel strength 8 * 5") {
    CHECK(sobel(plane_of<float>(3, {0, 3, 6, 4, 7, 10, 8, 11, 14}))(1, 1) == 40);
    CHECK(sobel(plane_of<float>(1, {100}))(0, 0) == 0);
}
