#include <doctest/doctest.h>

#include <cstddef>
#include <string>

#include "../support/decimal_comma.hpp"
#include "toy_run.hpp"

using namespace glassnet;

namespace {

std::string charts_of_run(const test::ToyRun& run) {
    const std::string page = read_file(RunFiles(run.output).report);
    std::string charts;
    for (std::size_t at = page.find("<svg"); at != std::string::npos;
         at = page.find("<svg", at + 1)) {
        charts += page.substr(at, page.find("</svg>", at) - at);
    }
    return charts;
}

}  // namespace

TEST_CASE("pitfall: a host's decimal comma changes no model, checkpoint or chart") {
    test::ToyRun usual, german;
    usual.train();
    const Image picture = test::tinted_picture(0, 77);
    const float score = Classifier::load(usual.output).classify(picture)[0].score;

    const test::DecimalComma comma;
    if (!comma) return;
    german.stop_at("epoch 2/2", 1);
    CHECK(german.train().stopped);
    german.monitor = {};
    german.options.resume = true;
    german.train();
    CHECK(german.result() == usual.result());
    CHECK(Classifier::load(german.output).classify(picture)[0].score == score);
    CHECK(!charts_of_run(usual).empty());
    CHECK(charts_of_run(german) == charts_of_run(usual));
}
