// The further examples must show what they claim to.
#include <doctest/doctest.h>

#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include "../support/program.hpp"

using namespace glassnet::test;

namespace {

Printed experiment(const std::string& name) {
    const TemporaryFolder folder;
    Printed printed = example(name, {}, folder.path);
    REQUIRE_MESSAGE(printed.succeeded, printed.text);
    return printed;
}

/// The four numbers that follow `start` in a table.
std::vector<double> four_after(const Printed& printed, const std::string& start) {
    REQUIRE_MESSAGE(printed.has(start), printed.text);
    std::istringstream rest(printed.text.substr(printed.text.find(start) + start.size()));
    std::vector<double> numbers(4);
    for (double& number : numbers) {
        REQUIRE(static_cast<bool>(rest >> number));
        rest.ignore();  // a space or a per cent sign
    }
    return numbers;
}

}  // namespace

TEST_CASE("a separable convolution saves 1 / (1/N + 1/9)") {
    check_printed(experiment("05_separable"), true,
                  {"16257024    1975680    8.23x", "8.52x", "8.75x"});
}

TEST_CASE("on little data the dense layer overfits, and the convolution does not") {
    const Printed printed = experiment("05_parameters");
    check_printed(printed, true, {"= 80 parameters", "= 51712 parameters"});
    const auto few = four_after(printed, "\n      16"), many = four_after(printed, "\n    1024");
    CHECK(few[1] > 85);    // the convolution, on new pictures
    CHECK(few[2] == 100);  // the dense layer, on those seen
    CHECK(few[3] < 65);    // and on new ones
    CHECK(many[3] > 85);
}

TEST_CASE("XOR needs every part") {
    const Printed printed = experiment("05_xor_missing_parts");
    const auto whole = four_after(printed, "every part");
    for (int n = 0; n < 4; ++n) CHECK(std::abs(whole[n] - (n == 1 || n == 2)) < 0.05);
    CHECK(four_after(printed, "no bias")[0] == 0.5);
    CHECK(four_after(printed, "no activation") == std::vector(4, 0.5));
    CHECK(four_after(printed, "no hidden layer") == std::vector(4, 0.5));
}

TEST_CASE("a ReLU loses a point as often as n coins show fewer than two heads") {
    const Printed printed = experiment("05_bottleneck");
    CHECK(printed.number_after("2 channels, linear") == 0);
    for (const int n : {2, 3, 5, 8, 12}) {
        const double lost = printed.number_after(" " + std::to_string(n) + " channels, ReLU");
        CHECK(std::abs(lost - 100.0 * (n + 1) / (1 << n)) < 2);
    }
}

TEST_CASE("the shortcut gives 100%, 50% and 0%, and varied light cures it") {
    check_printed(experiment("07_shortcut"), true,
                  {"100%\n  all by day         50%\n  roads at night      0%",
                   "100%\n  all by day        100%\n  roads at night    100%"});
}
