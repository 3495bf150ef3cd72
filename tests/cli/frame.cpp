#include <doctest/doctest.h>

#include <cli/frame/progress.hpp>
#include <cli/frame/terminal.hpp>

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
