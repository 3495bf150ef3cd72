// The lab, used as a student and an instructor use it: edit the files, compile, run.

#include <doctest/doctest.h>

#include <filesystem>
#include <sstream>
#include <string>

#include <glassnet/io/json.hpp>

#include "../support/data.hpp"
#include "../support/program.hpp"
#include "solutions.hpp"

using namespace glassnet;
using namespace glassnet::test;

namespace {

/// Edits a copy of the lab, and compiles it there.
std::filesystem::path answered_lab(const TemporaryFolder& folder, std::string Solution::* answer) {
    std::filesystem::copy(source_file("examples/lab"), folder.path);
    for (const Solution& solution : lab_solutions()) {
        const std::filesystem::path file = folder / (solution.exercise + ".hpp");
        std::string code = read_file(file);
        const std::size_t at = code.find(solution.handed_out);
        REQUIRE_MESSAGE(at != std::string::npos, solution.exercise);
        REQUIRE_MESSAGE(at == code.rfind(solution.handed_out), solution.exercise);
        write_file(file, code.replace(at, solution.handed_out.size(), solution.*answer));
    }
    const Printed compiler = run_program(
        "c++", {"-std=c++20", "-I", source_file("include").string(), "lab.cpp", "-o", "lab"},
        folder.path);
    REQUIRE_MESSAGE(compiler.succeeded, compiler.text);
    return folder / "lab";
}

/// Every exercise must get this mark, whatever the seed.
void check_marks(const std::filesystem::path& lab, int mark) {
    for (const std::string seed : {"0", "1", "2", "3", "7", "42", "2027", "4294967295"}) {
        const Printed printed = run_program(lab, {"--json", "--seed", seed});
        CHECK(printed.succeeded == (mark == 1));
        std::istringstream lines(printed.text);
        std::string line;
        for (const Solution& solution : lab_solutions()) {
            REQUIRE(std::getline(lines, line));
            INFO(line);
            CHECK_NOTHROW(parse_json(line));
            CHECK(line.starts_with(R"({"version":1,"exercise":")" + solution.exercise +
                                   R"(","seed":)" + seed + R"(,"mark":)" + std::to_string(mark)));
            CHECK(line.ends_with(R"("fault":"","hint":""})") == (mark == 1));
        }
        CHECK_FALSE(std::getline(lines, line));
    }
}

}  // namespace

TEST_CASE("every exercise fails as it is handed out") {
    check_marks(std::filesystem::path(GLASSNET_EXAMPLES_DIR) / "lab", 0);
}

TEST_CASE("every exercise passes when it is solved") {
    const TemporaryFolder folder;
    const std::filesystem::path lab = answered_lab(folder, &Solution::solved);
    check_marks(lab, 1);
    check_printed(run_program(lab, {}), true, {"10 of 10 solved"});
}

TEST_CASE("an answer that is nearly right does not pass") {
    const TemporaryFolder folder;
    check_marks(answered_lab(folder, &Solution::slip), 0);
}

TEST_CASE("the lab gives a hint, on numbers that follow the seed") {
    const Printed printed = example("lab", {"4", "--seed", "5", "--json"});
    CHECK(printed.text == example("lab", {"4", "--seed", "5", "--json"}).text);
    const auto fault = [](const Printed& of) { return of.text.substr(of.text.find("fault")); };
    CHECK(fault(printed) != fault(example("lab", {"4", "--seed", "6", "--json"})));
    check_printed(example("lab", {"4"}), false,
                  {"0 of 1 solved", "examples/lab/04_dense.hpp", "<- wrong", "feeds every neuron"});
}

TEST_CASE("the lab refuses arguments that it does not understand") {
    for (const std::string word : {"0", "11", "3x", "--seed", "--mark"}) {
        check_printed(example("lab", {word}), false, {"expected a number", "usage: lab"});
    }
    check_printed(example("lab", {"--seed", "4294967296"}), false, {"got '4294967296'"});
}
