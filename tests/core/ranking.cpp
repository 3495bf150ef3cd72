#include <doctest/doctest.h>

#include <vector>

#include <glassnet/core/ranking.hpp>

using namespace glassnet;

TEST_CASE("the highest value comes first, and the earlier of two equal ones") {
    const std::vector<double> values = {0.2, 0.7, -1, 0.2, 0.7};
    CHECK(highest_first(values) == std::vector{1, 4, 0, 3, 2});
    CHECK(highest_first(values, 3) == std::vector{1, 4, 0});
    CHECK(highest_first(values, 9) == std::vector{1, 4, 0, 3, 2});
    CHECK(highest_first(values, 0).empty());
    CHECK(highest_first({}).empty());
    CHECK(highest_first({}, 2).empty());
}
