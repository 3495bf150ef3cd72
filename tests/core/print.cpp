#include <doctest/doctest.h>

#include <limits>
#include <sstream>

#include <glassnet/core/print.hpp>

using namespace glassnet;

TEST_CASE("a tensor prints its shape, its range and its first values") {
    std::ostringstream out;
    out << Shape{2, 3} << " | " << Tensor<double>({1, 3}, {2.0 / 3, -1e-7, 123456});
    CHECK(out.str() == "[2, 3] | [1, 3] from -1e-07 to 1.235e+05: 0.6667, -1e-07, 1.235e+05");
    const Tensor<int> ten({10}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 123456});
    CHECK(to_string(ten) == "[10] from 1 to 123456: 1, 2, 3, 4, 5, 6, 7, 8, ...");
    CHECK(to_string(ten, ten.size()).ends_with("8, 9, 123456"));
    CHECK(to_string(Tensor<float>()) == "[] empty");
}

TEST_CASE("printing counts what is not finite, and gives the range of the rest") {
    using Limits = std::numeric_limits<float>;
    CHECK(to_string(Tensor<float>({4}, {Limits::quiet_NaN(), 2, 3, Limits::infinity()})) ==
          "[4] from 2 to 3 with 2 NOT FINITE: nan, 2, 3, inf");
    CHECK(to_string(Tensor<float>({1}, {Limits::infinity()})) == "[1] with 1 NOT FINITE: inf");
}

TEST_CASE("a parameter prints beside its gradient, if it has one") {
    Parameter<float> w({2});
    w.value.values = {0.5F, -1.5F};
    w.grad.values = {3, 4};
    std::ostringstream out;
    out << w;
    CHECK(out.str() == "[2] from -1.5 to 0.5, grad from 3 to 4: 0.5 (grad 3), -1.5 (grad 4)");
    w.grad = {};
    CHECK(to_string(w) == "[2] from -1.5 to 0.5: 0.5, -1.5");
}
