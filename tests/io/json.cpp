#include <bit>

#include <glassnet/io/json.hpp>
#include <glassnet/io/labels.hpp>

#include "../support/decimal_comma.hpp"
#include "files.hpp"

using namespace glassnet;

TEST_CASE("JSON of every kind is read") {
    const Json json = parse_json(
        R"( {"a" : [1, -2.5e-1, true, null, {}, [ ]], "\u00e9": "\ud83d\udc08\n\/\u0e41"} )");
    REQUIRE(json["a"].array().size() == 6);
    CHECK(json["a"].items[0].integer() == 1);
    CHECK(json["a"].items[1].number() == -0.25);
    CHECK(json["a"].items[2].kind == Json::Kind::boolean);
    CHECK(json["é"].string() == "🐈\n/แ");
    test::check_error([&] { return json["b"]; }, {"\"b\" is missing"});
    test::check_error([&] { return json["a"].string(); }, {"\"a\" is not a string"});
    CHECK_THROWS_AS(json["a"].items[1].integer(), Error);
    CHECK_THROWS_AS(parse_json("2147483648").integer(), Error);
    CHECK_THROWS_AS(parse_json("1e999").number(), Error);
}

TEST_CASE("what is not JSON is refused") {
    for (const std::string text : {"",
                                   "{",
                                   "[1,]",
                                   "[,1]",
                                   "[1 2]",
                                   "{\"a\":1,}",
                                   "{a:1}",
                                   "01",
                                   "1.",
                                   ".5",
                                   "+1",
                                   "1e",
                                   "NaN",
                                   "tru",
                                   "1 1",
                                   R"({"a":1,"a":2})",
                                   R"("\x")",
                                   R"("\u12")",
                                   R"("\u-123")",
                                   R"("\ud83d")",
                                   R"("\udc08")",
                                   "\"\n\"",
                                   "\"\xC0\xAF\"",
                                   "\"\xED\xA0\x80\"",
                                   "\"\xE9\""}) {
        INFO(text);
        CHECK_THROWS_AS(parse_json(text), Error);
    }
    test::check_error([] { parse_json(std::string(100'000, '[')); }, {"32 deep"});
}

TEST_CASE("any number and any text survive being written, also in a decimal-comma locale") {
    const test::DecimalComma comma;
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const auto number = std::bit_cast<double>(random.bits());
        if (is_finite(number)) CHECK(parse_json(json_number(number)).number() == number);
        std::string text;
        for (const int limit : {0x80, 0x80, 0x800, 0xD800}) append_utf8(text, random.below(limit));
        append_utf8(text, 0x10000 + random.below(0x100000));
        CHECK(parse_json(json_string(text)).string() == text);
    }
    CHECK(json_number(0.485) == "0.485");
    CHECK(json_string("caf\xE9") == "\"caf\xEF\xBF\xBD\"");
}

TEST_CASE("a list of labels reads the same however it was saved") {
    const std::vector<std::string> expected = {"tabby, tabby cat", "แมว", "7 up"};
    for (const std::string text :
         {"tabby, tabby cat\nแมว\n7 up", "\xEF\xBB\xBFtabby, tabby cat\r\nแมว\r\n7 up\r\n\r\n",
          "\ntabby, tabby cat \r\r\tแมว\r7 up\r", "\"tabby, tabby cat\"\nแมว\n7 up\n",
          "0 tabby, tabby cat\n1 แมว\n2 7 up\n", "0,\"tabby, tabby cat\"\n1,แมว\n2,7 up\n",
          "n02123045 tabby, tabby cat\nn02124075 แมว\nn07000000 7 up\n",
          "[\n \"tabby, tabby cat\", \"แมว\", \"7 up\"]\n"}) {
        INFO(text);
        CHECK(parse_labels(text) == expected);
    }
    CHECK(parse_labels("0\n1\n") == std::vector<std::string>{"0", "1"});
}

TEST_CASE("a list of labels that cannot be used is named, with the cure") {
    const test::TemporaryFolder folder;
    const auto refused = [&](const std::string& text, const std::string& cure) {
        write_file(folder / "names.txt", text);
        test::check_error([&] { read_labels(folder / "names.txt"); }, {"names.txt: ", cure});
    };
    refused("", "one a line");
    refused(" \r\n", "one a line");
    refused(R"({"0": "cat"})", "one a line");
    refused("caf\xE9\n", "as UTF-8");
    refused(std::string("\xFF\xFEx\0", 4), "as UTF-8");
    refused(test::lfs_pointer, "git lfs pull");
}

TEST_CASE("mutated JSON and labels are read or refused") {
    const std::string json = R"({"a":[1.5e3,-2,true,null],"b":{"c":"\u00e9\ud83d\udc08 é\n"}})";
    CHECK(test::count_refused_mutations(json, 3000, parse_json) > 1500);
    CHECK(test::count_refused_mutations("0 \"a, b\"\r\n1 é\n", 2000, parse_labels) > 100);
}
