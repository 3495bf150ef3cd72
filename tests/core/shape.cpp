#include <doctest/doctest.h>

#include <glassnet/core/shape.hpp>

#include "../support/errors.hpp"

using namespace glassnet;

TEST_CASE("a shape counts its values, rows and channels") {
    const Shape shape{2, 3, 5, 7};
    CHECK(shape.count() == 210);
    CHECK(shape.rows() == 30);
    CHECK(shape.channels() == 7);
    CHECK(to_string(shape.with_channels(1)) == "[2, 3, 5, 1]");
    CHECK(Shape().count() == 0);
    CHECK(Shape{4, 0}.count() == 0);
    CHECK(Shape{6} != Shape{6, 1});
}

TEST_CASE("a shape that int cannot index is refused") {
    CHECK(Shape{INT_MAX}.count() == INT_MAX);
    test::check_error([] { return Shape{65536, 32768}; }, {"at most 2,147,483,647"});
    test::check_error([] { return Shape{0, 65536, 65536}; }, {"at most 2,147,483,647"});
    test::check_error([] { return Shape{3, -1}; }, {"-1"});
    test::check_error([] { return Shape{1, 1, 1, 1, 1}; }, {"4 axes"});
}

TEST_CASE("a shape mistake names the layer and both shapes") {
    CHECK_NOTHROW(expect_shape("Dense", {2, 3}, {2, 3}));
    test::check_error([] { expect_shape("Dense", {2, 3}, {3, 2}); },
                      {"Dense: expected shape [3, 2], got [2, 3]"});
    CHECK_NOTHROW(expect_channels("Dense", {9, 3}, 3));
    test::check_error([] { expect_channels("Dense", {9, 3}, 4); }, {"[9, 4]", "[9, 3]"});
    test::check_error([] { expect_channels("Dense", {}, 4); }, {"[4]", "[]"});
    CHECK_NOTHROW(expect_pictures("Conv2d", {1, 2, 2, 3}));
    test::check_error([] { expect_pictures("Conv2d", {2, 2, 3}); }, {"Conv2d", "[2, 2, 3]"});
    test::check_error([] { expect_pictures("Conv2d", {0, 2, 2, 3}); }, {"[0, 2, 2, 3]"});
}
