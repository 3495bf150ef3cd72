#include <glassnet/vision/draw.hpp>

#include "printed.hpp"

using namespace glassnet;
using namespace glassnet::test;

TEST_CASE("boxes are clipped to the picture, and an outline leaves its middle alone") {
    Image picture(4, 3);
    fill_box(picture, {3, -5, 100, 6}, {1, 1, 1});
    fill_box(picture, {9, 9, 2, 2}, {7, 7, 7});
    outline_box(picture, {0, 0, 3, 3}, {2, 2, 2});
    CHECK(luma(picture) == plane_of<float>(4, {2, 2, 2, 1, 2, 0, 2, 0, 2, 2, 2, 0}));
}

TEST_CASE("a plane becomes grey between its black and its white") {
    const auto plane = plane_of<float>(4, {-9, -1, 0, 9});
    CHECK(luma(to_grey(plane, -1, 1)) == plane_of<float>(4, {0, 0, 128, 255}));
    CHECK(to_grey(plane, 1, 1) == Image(4, 1));
}
