#pragma once

#include <doctest/doctest.h>

#include <string>

#include <glassnet/explain/gradient_report.hpp>

namespace glassnet::test {

inline void check_passes(const GradientReport& report) {
    CHECK_MESSAGE(report.passed(), to_string(report));
    CHECK(report.compared > 0);
}

/// Checks that just this tensor is found wrong, with these words in the hint.
inline void check_finds(const GradientReport& report, const std::string& tensor,
                        const std::string& words) {
    INFO(to_string(report));
    REQUIRE(report.faults.size() == 1);
    CHECK(report.faults[0].tensor == tensor);
    CHECK(report.faults[0].hint.find(words) != std::string::npos);
}

}  // namespace glassnet::test
