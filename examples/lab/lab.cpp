// Checks the exercises in this folder. README.md says how to use it.

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include <glassnet/io/json_value.hpp>

#include "exercises.hpp"

using namespace glassnet;

namespace {

constexpr const char* usage = "usage: lab [EXERCISE...] [--seed N] [--json]";

struct Request {
    std::vector<std::uint32_t> numbers;  // of exercises, counted from 1
    std::uint32_t seed = 1;
    bool json = false;
    bool help = false;
};

std::uint32_t whole_number(std::string_view word, std::uint32_t least, std::uint32_t most) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size() || number < least ||
        number > most) {
        throw Error("expected a number from " + std::to_string(least) + " to " +
                    std::to_string(most) + ", got '" + std::string(word) + "'");
    }
    return number;
}

Request read_request(int argc, char** argv) {
    constexpr auto count = static_cast<std::uint32_t>(lab::exercises.size());
    Request request;
    for (int i = 1; i < argc; ++i) {
        const std::string_view word = argv[i];
        if (word == "--json") {
            request.json = true;
        } else if (word == "--help" || word == "-h") {
            request.help = true;
        } else if (word == "--seed") {
            request.seed = whole_number(++i < argc ? argv[i] : "", 0, UINT32_MAX);
        } else {
            request.numbers.push_back(whole_number(word, 1, count));
        }
    }
    if (request.numbers.empty()) {
        for (std::uint32_t number = 1; number <= count; ++number) request.numbers.push_back(number);
    }
    return request;
}

/// What is wrong with an answer, or "" if nothing is.
std::string fault_in(const lab::Exercise& exercise, Random random) try {
    exercise.check(random);
    return "";
} catch (const std::exception& error) {
    const std::string fault = error.what();
    return fault.ends_with('\n') ? fault : fault + "\n";
}

}  // namespace

int main(int argc, char** argv) try {
    const Request request = read_request(argc, argv);
    if (request.help) {
        std::puts(usage);
        return 0;
    }

    std::size_t solved = 0;
    std::string advice;  // on the first exercise that is not solved
    for (const std::uint32_t number : request.numbers) {
        const lab::Exercise& exercise = lab::exercises[number - 1];
        const std::string fault = fault_in(exercise, Random(request.seed).stream(number));
        const bool passed = fault.empty();
        solved += passed;
        if (request.json) {
            std::printf(R"({"version":1,"exercise":"%s","seed":%s,"mark":%d,"fault":%s,"hint":%s})"
                        "\n",
                        exercise.name, std::to_string(request.seed).c_str(), passed ? 1 : 0,
                        json_string(fault).c_str(),
                        json_string(passed ? "" : exercise.hint).c_str());
        } else {
            std::printf("%-22s %s\n", exercise.name, passed ? "solved" : "not yet");
        }
        std::fflush(stdout);  // an index out of range in the next answer would end the program
        if (!passed && advice.empty()) {
            advice = "\nNext: examples/lab/" + std::string(exercise.name) + ".hpp\n" + fault +
                     "To think about: " + exercise.hint + "\n";
        }
    }
    if (!request.json) {
        std::printf("%zu of %zu solved, with seed %s.\n%s", solved, request.numbers.size(),
                    std::to_string(request.seed).c_str(), advice.c_str());
    }
    return solved == request.numbers.size() ? 0 : 1;
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n%s\n", error.what(), usage);
    return 2;
}
