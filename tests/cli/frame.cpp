#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include <cli/frame/in_order.hpp>
#include <cli/frame/progress.hpp>
#include <cli/frame/terminal.hpp>

#include "../support/errors.hpp"

using namespace glassnet;

TEST_CASE("the progress bar works out the time left") {
    const cli::Progress progress("train", 4000, "pictures");
    CHECK(progress.line(0, 0) == "train [....................] 0/4,000 pictures");
    CHECK(progress.line(1000, 25) ==
          "train [#####...............] 1,000/4,000 pictures, 1:15 left");
    CHECK(progress.line(2000, 3723).ends_with("1:02:03 left"));
    CHECK(cli::Progress("frames", 0).line(12, 1) == "frames 12");
}

TEST_CASE("only control characters are escaped for the terminal") {
    CHECK(cli::printable("é แมว\\") == "é แมว\\");
    CHECK(cli::printable("a\r\x7F\u009Bb") == "a\\x0d\\x7f\\xc2\\x9bb");
}

TEST_CASE("columns count characters, and long numbers get commas") {
    CHECK(cli::padded("é", 3) + "|" + cli::padded("é", -2) + cli::padded("long", 2) ==
          "é  | élong");
    CHECK(cli::with_commas(999) == "999");
    CHECK(cli::with_commas(-100'000) == "-100,000");
}

TEST_CASE("jobs finish in order, a few at a time, up to the first that fails") {
    for (const int threads : {1, 3}) {
        int taken = 0, most_under_way = 0;
        std::atomic<int> finished = 0;
        const auto next_job = [&]() -> cli::Job {
            most_under_way = std::max(most_under_way, taken - finished);
            return [&, number = taken++]() -> cli::Finish {
                if (number % 50 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
                if (number == 120) throw Error("job 120");
                return [&, number] { CHECK(number == finished++); };
            };
        };
        test::check_error([&] { cli::run_in_order(threads, next_job); }, {"job 120"});
        CHECK(finished == 120);
        CHECK(most_under_way <= 4 * threads);
    }
}
