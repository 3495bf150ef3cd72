#include <doctest/doctest.h>

#include <limits>
#include <numeric>

#include <glassnet/core/finite.hpp>
#include <glassnet/core/tensor.hpp>

#include "../support/errors.hpp"

using namespace glassnet;

TEST_CASE("the last axis of a tensor varies fastest") {
    Tensor<int> four(Shape{2, 3, 4, 5});
    std::iota(four.values.begin(), four.values.end(), 0);
    CHECK(four(1, 2, 1, 3) == 60 + 40 + 5 + 3);
    CHECK(four(7, 2) == 37);
    CHECK(four(119) == 119);
    const Tensor<int> three({6, 4, 5}, four.values);
    CHECK(three(2, 3, 1) == 40 + 15 + 1);
}

TEST_CASE("a tensor starts as zeros, and a copy has numbers of its own") {
    const Tensor<float> zeros(Shape{2, 2});
    CHECK(zeros.values == std::vector<float>{0, 0, 0, 0});
    Tensor<float> copy = zeros;
    copy += Tensor<float>::filled({2, 2}, 1.5f);
    copy += copy;
    CHECK(copy.as<double>() == Tensor<double>({2, 2}, {3, 3, 3, 3}));
    CHECK(zeros[0] == 0);
}

TEST_CASE("a tensor refuses numbers that do not fit its shape") {
    test::check_error([] { return Tensor<float>({2, 2}, {1, 2, 3}); }, {"3 values", "[2, 2]"});
    Tensor<float> wide(Shape{1, 4});
    test::check_error([&] { wide += Tensor<float>(Shape{4, 1}); }, {"[1, 4]", "[4, 1]"});
}

TEST_CASE_TEMPLATE("one NaN or infinity among many numbers is found", T, float, double) {
    using Limits = std::numeric_limits<T>;
    std::vector<T> values = {0, -1, Limits::max(), Limits::lowest(), Limits::denorm_min()};
    CHECK(all_finite(values));
    for (const T bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
        values[1] = bad;
        CHECK_FALSE(all_finite(values));
    }
}
