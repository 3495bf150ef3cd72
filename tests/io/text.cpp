#include <doctest/doctest.h>

#include <string>
#include <vector>

#include <glassnet/io/labels.hpp>
#include <glassnet/io/text.hpp>

#include "../support/errors.hpp"

using namespace glassnet;

TEST_CASE("class names lose a spreadsheet's empty columns, and blanks that nobody can see") {
    const std::vector<std::string> expected = {"cat", "แมว, ดำ", "dog"};
    for (const std::string text :
         {"cat,,\r\n,,\r\n\"แมว, ดำ\",,\r\ndog,,\r\n", ";;\ncat;;\nแมว, ดำ;;\ndog;;",
          "0;cat;\n1;แมว, ดำ;\n2;dog;\n", "\"cat\",\n\"แมว, ดำ\",\n\"dog\"\n",
          "cat\u00A0\n\u00A0\nแมว, ดำ\u200B\n\uFEFFdog\u3000\r\n\x1A"}) {
        CAPTURE(text);
        CHECK(parse_labels(text) == expected);
    }
    CHECK(parse_labels(",\n;\na,\n") == std::vector<std::string>{",", ";", "a,"});
}

TEST_CASE("text in another encoding is refused with its line and the cure") {
    test::check_error([] { expect_utf8("cat\r\n\r\ncaf\xE9\r\n"); }, {"line 3", "CSV UTF-8"});
    test::check_error([] { expect_utf8({"c\0a\0t\0", 6}); }, {"line 1", "UTF-16"});
    CHECK_NOTHROW(expect_utf8("\uFEFFcafé\nแมว"));
}

TEST_CASE("a printable name is UTF-8, and cannot command a terminal or turn its line round") {
    CHECK(printable("<น้ำ> \"猫\" قطة 🐈\\") == "<น้ำ> \"猫\" قطة 🐈\\");
    CHECK(printable("\x1B[2J\n\u009B") == "\\x1b[2J\\x0a\\xc2\\x9b");
    CHECK(printable("caf\xE9 \x9B \xE0\xB8") == "caf\\xe9 \\x9b \\xe0\\xb8");
    CHECK(printable(std::string("\xE2\x80") + "\xAEgpj") == "\\xe2\\x80\\xaegpj");
}
