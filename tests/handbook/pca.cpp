// 7.5. The rest of chapter 7 is in tests/learn/handbook.cpp.
#include <glassnet/learn/pca.hpp>

#include "printed.hpp"

using namespace glassnet;
using namespace glassnet::test;

TEST_CASE("7.5: PCA finds the directions from which the points were made") {
    // Three directions at right angles, and uncorrelated steps of 5, 2 and 0.5 along them.
    const std::vector<std::vector<double>> directions = {{1, 2, 2}, {2, 1, -2}, {2, -2, 1}};
    const std::vector<double> steps = {5, 2, 0.5};
    const auto along = [&](int n, int c) { return n >> c & 1 ? steps[c] : -steps[c]; };
    Tensor<float> x = Tensor<float>::filled({8, 3}, 10);
    for (int n = 0; n < 8; ++n)
        for (int c = 0; c < 3; ++c)
            for (int i = 0; i < 3; ++i)
                x(n, i) += static_cast<float>(along(n, c) * directions[c][i] / 3);

    const Pca map(x);
    const Tensor<float> places = map.project(x);
    for (int c = 0; c < 2; ++c) {
        const double sign = map.axis(c)[0] > 0 ? 1 : -1;
        for (int i = 0; i < 3; ++i)
            CHECK(sign * map.axis(c)[i] == doctest::Approx(directions[c][i] / 3));
        for (int n = 0; n < 8; ++n) CHECK(sign * places(n, c) == doctest::Approx(along(n, c)));
    }
}

TEST_CASE("7.5: points on a line have one direction, and equal points none") {
    const Tensor<float> line({3, 2}, {0, 0, 3, 4, 6, 8}),
        same = Tensor<float>::filled({7, 2}, 0.3F);
    const Tensor<float> places = Pca(line).project(line);
    CHECK(std::abs(places(0, 0)) == doctest::Approx(5));
    for (int n = 0; n < 3; ++n) CHECK(places(n, 1) == 0);
    const Tensor<float> centre = Pca(same).project(same);
    for (const float place : centre.values) CHECK(std::abs(place) < 1e-12);

    check_error([] { return Pca(Tensor<float>({2, 5})); }, {"at least 3"});
    check_error([&] { Pca(line).project(Tensor<float>({1, 3})); }, {"[1, 2]", "[1, 3]"});
}
