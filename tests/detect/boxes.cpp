#include <glassnet/detect/anchors.hpp>

#include "fixtures.hpp"

using namespace glassnet;

TEST_CASE("IoU of a shifted box is the handbook's (52 - s) / (52 + s)") {
    const Box box{96, 118, 52, 28};
    for (const double s : {0, 5, 13, 26, 52}) {
        CHECK(iou(box, {96 + s, 118, 52, 28}) == doctest::Approx((52 - s) / (52 + s)));
    }
}

TEST_CASE("boxes apart, empty or reversed share nothing") {
    const Box box{0, 0, 10, 10};
    CHECK(iou(box, {20, 20, 5, 5}) == 0);  // both overlaps are negative, and their product is not
    CHECK(iou(box, {5, 5, 0, 0}) == 0);
    CHECK(iou(box, {8, 8, -4, -4}) == 0);
    CHECK(iou(Box{}, Box{}) == 0);
    CHECK(share_inside({5, 0, 10, 10}, box) == 0.5);
}

TEST_CASE("the default anchors are the published detector's") {
    const Anchors anchors({}, 300, 300);
    REQUIRE(anchors.size() == 1917);
    const auto check = [&](int index, double cy, double cx, double h, double w) {
        test::check_box(anchors.boxes[index], Box::from_centre(cx, cy, w, h), 1e-6);
    };
    check(0, 0.026316, 0.026316, 0.1, 0.1);
    check(1, 0.026316, 0.026316, 0.141421, 0.282843);
    check(3, 0.026316, 0.078947, 0.1, 0.1);
    check(1083, 0.05, 0.05, 0.35, 0.35);
    check(1915, 0.5, 0.5, 1.645531, 0.548455);
    check(1916, 0.5, 0.5, 0.974679, 0.974679);
}

TEST_CASE("on a wide input, an anchor of ratio 1 is square in pixels") {
    const Box first = Anchors({}, 512, 384).boxes[0].scaled(512, 384);
    test::check_box(first, Box::from_centre(8, 8, 38.4, 38.4), 1e-9);
}

TEST_CASE("a box code is (ty, tx, th, tw), scaled by 10, 10, 5 and 5") {
    const Box anchor = Box::from_centre(0.5, 0.5, 0.2, 0.4);
    const Box box = Box::from_centre(0.52, 0.38, 0.2 * std::exp(1.0), 0.4 * std::exp(-0.2));
    const BoxCode expected = {-3, 1, -1, 5}, code = BoxCoder().encode(box, anchor);
    for (int i = 0; i < 4; ++i) CHECK(code[i] == doctest::Approx(expected[i]));
    test::check_box(BoxCoder().decode(expected, anchor), box, 1e-12);

    const BoxCoder other{1, 2, 3, 4};
    test::check_box(other.decode(other.encode(box, anchor), anchor), box, 1e-12);
}

TEST_CASE("a wild code still gives a box that can be clipped") {
    const Box wild = BoxCoder().decode({0, 0, 1e30, 1e30}, {0, 0, 1, 1});
    CHECK(intersection(wild, {0, 0, 1, 1}) == Box{0, 0, 1, 1});
}
