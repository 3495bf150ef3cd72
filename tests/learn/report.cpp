#include <doctest/doctest.h>

#include <string>

#include <glassnet/learn/report/classifier_report.hpp>

#include "toy_data.hpp"

using namespace glassnet;

TEST_CASE("a report's base 64 and numbers") {
    CHECK(html::base64("f") == "Zg==");  // RFC 4648
    CHECK(html::base64("fo") == "Zm8=");
    CHECK(html::base64("foobar") == "Zm9vYmFy");
    CHECK(html::base64("\xFF\xFE\xFD") == "//79");
    CHECK(html::fixed(0.049, 2) == "0.05");
    CHECK(html::percent(1) == "100.0%");
}

TEST_CASE("a page keeps Thai as it is, and spells out what a browser could not show") {
    CHECK(html::escape("น้ำ <\x1B\xE9>") == "น้ำ &#60;\\x1b\\xe9&#62;");
}

TEST_CASE("a report of 1,000 classes is small and self-contained, and users' text stays text") {
    const std::string nasty = "<img src=x>\"'&";
    Evaluation evaluation;
    for (int c = 0; c < 1000; ++c) {
        evaluation.classes.push_back(nasty + std::to_string(c));
        evaluation.examples.push_back({"", nasty, c});
        evaluation.answers.push_back({c, (c + 7) % 1000, 1, 0.5F, 0.1F});
    }
    const RunPlan plan{.files = RunFiles(nasty), .task_settings = {{"start", nasty}}};
    const RunState state{
        {{.figures = evaluation.figures()}, {1, 1e30, 2, 1, evaluation.figures()}}};
    const std::string page = html::classifier_report(
        plan, state, evaluation, nasty, [](int) { return test::tinted_picture(0, 1, 224, 224); });

    CHECK(page.size() < 2'000'000);
    CHECK(page.find("&#60;img src=x&#62;&#34;&#39;&#38;999") != std::string::npos);
    CHECK(page.find("20 most confused of 1000 classes") != std::string::npos);
    for (const char* absent : {"<img src=x", "\"'&", "<script", "http:", "https:"}) {
        CHECK_MESSAGE(page.find(absent) == std::string::npos, absent);
    }
}
