#include <doctest/doctest.h>

#include <map>
#include <set>

#include <glassnet/core/random.hpp>

using namespace glassnet;

TEST_CASE("the generator gives SplitMix64's known sequence") {
    Random random(1234567);
    CHECK(random.bits() == 6457827717110365317U);
    CHECK(random.bits() == 3203168211198807973U);
    CHECK(random.bits() == 9817491932198370423U);
}

TEST_CASE("streams differ from each other, and leave their parent alone") {
    std::set<std::uint64_t> first_draws;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random parent(seed);
        for (std::uint64_t i = 0; i < 30; ++i) first_draws.insert(parent.stream(i).bits());
        CHECK(parent.bits() == Random(seed).bits());
    }
    CHECK(first_draws.size() == 900);
}

// The margins are about five standard errors.
TEST_CASE("the distributions have their textbook moments") {
    constexpr int draws = 100'000;
    Random random(1);
    double uniform = 0, normal = 0, squares = 0, chances = 0;
    std::set<int> faces;
    for (int i = 0; i < draws; ++i) {
        const double z = random.normal();
        normal += z / draws;
        squares += z * z / draws;
        uniform += random.uniform(2, 4) / draws;
        chances += random.chance(0.2) ? 1.0 / draws : 0;
        faces.insert(random.below(3));
    }
    CHECK(std::abs(normal) < 0.016);
    CHECK(std::abs(squares - 1) < 0.023);
    CHECK(std::abs(uniform - 3) < 0.01);
    CHECK(std::abs(chances - 0.2) < 0.007);
    CHECK(faces == std::set{0, 1, 2});
}

TEST_CASE("a shuffle makes every order equally likely") {
    Random random(2);
    std::map<std::vector<int>, int> counts;
    for (int i = 0; i < 30'000; ++i) {
        std::vector<int> items = {1, 2, 3};
        random.shuffle(items);
        ++counts[items];
    }
    CHECK(counts.size() == 6);
    for (const auto& order : counts) CHECK(std::abs(order.second - 5000) < 325);
}
