#include <doctest/doctest.h>

#include <map>
#include <string>

#include <glassnet/learn/data/classifier_data.hpp>

#include "../support/errors.hpp"
#include "../support/mutation.hpp"
#include "toy_data.hpp"

using namespace glassnet;

TEST_CASE("a list means the same however it was saved") {
    const std::map<std::string, std::string> expected = {{"a/my cat.jpg", "tabby, grey"},
                                                         {"a/2.PNG", "7"}};
    for (const std::string text : {
             "a/my cat.jpg tabby, grey\na/2.PNG 7",
             "  a/my cat.jpg    tabby, grey \n\n\n# a remark\na/2.PNG\t7\n",
             "\"a/my cat.jpg\" \"tabby, grey\"\ra/2.PNG 7\r",
             "a/my cat.jpg\ttabby, grey\na/2.PNG\t7\t\n",
             "\xEF\xBB\xBF\"a/my cat.jpg\", \"tabby, grey\"\r\na/2.PNG,7\r\n,,\r\n",
             "sep=;\nMy photos\nFile;Label\na\\my cat.jpg;tabby, grey\nFile;Label\na\\2.PNG;7",
             "\uFEFFfile,label\na/my cat.jpg\u00A0,\"tabby, grey\u200B\"\n\uFEFFa/2.PNG,7\n\x1A",
             "label,file\n7,a/2.PNG\n\"tabby, grey\",a/my cat.jpg\n7,a/2.PNG",
             ",file,width,Class\n0,a/my cat.jpg,640,\"tabby, grey\"\n1,a/2.PNG,640,7\n",
         }) {
        CAPTURE(text);
        CHECK(label_list::parse(text, {}) == expected);
    }
    CHECK(label_list::parse("a, b.jpg 5\" nail", {}).at("a, b.jpg") == "5\" nail");
    CHECK(label_list::parse("1.jpg,\"5\"\" nail\"", {}).at("1.jpg") == "5\" nail");
}

TEST_CASE("a doubtful list is refused with its line") {
    const auto refused = [](const std::string& text, std::initializer_list<std::string> words) {
        test::check_error([&] { label_list::parse(text, {}); }, words);
    };
    refused("1.jpg,cat\r\n2.jpg,\r\n", {"line 2", "2.jpg has no label"});
    refused("1.jpg\n2.jpg\n", {"line 1", "no label"});
    refused("1.jpg,cat\n\n2.jpg,tabby, grey\n", {"line 3", "tabby, grey", "quotes"});
    refused("1.jpg cat\n1.jpg dog\n", {"line 2", "both cat and dog"});
    refused("1.jpg cat\n2 dog\n", {"line 2", "file name"});
    refused(std::string("\xFF\xFE\x31\0", 4), {"UTF-8"});
    refused(std::string(20'000, 'a'), {"line 1", "10,000"});
}

TEST_CASE("a list's pictures are found beside it, or in a folder of its name") {
    const test::TemporaryFolder folder;
    test::put_file(folder / "val/1.jpg");
    for (const std::string prefix : {"val/", ""}) {
        test::put_file(folder / "val.txt", prefix + "2.jpg 9\n" + prefix + "1.jpg 10\n");
        const LabelledPictures data = read_labelled_pictures(folder / "val.txt");
        CHECK(data.classes == std::vector<std::string>{"9", "10"});
        CHECK(data.examples[0].file == folder / "val/1.jpg");
        CHECK(data.examples[0].label == 1);
    }
}

TEST_CASE("damaged lists are read or refused") {
    const std::string valid =
        "file,label\r\n\"a b.jpg\",\"x, \"\"y\"\"\"\r\nc.png,3\r\nd.jpg,z\r\n";
    const int refused = test::count_refused_mutations(valid, 2000, [](const std::string& text) {
        for (const auto& [file, label] : label_list::parse(text, {})) REQUIRE(!label.empty());
    });
    CHECK(refused > 200);
    CHECK(refused < 1900);
}

TEST_CASE("a list from Windows finds its pictures in any letter case, and from another disk") {
    const test::TemporaryFolder folder;
    test::put_file(folder / "Cats/IMG_1.JPG");
    test::put_file(folder / "dogs/2.jpg");
    for (const std::string prefix : {"", ".\\", R"(C:\Users\me\pets\)", "/home/me/pets/"}) {
        CAPTURE(prefix);
        test::put_file(folder / "list.csv", prefix + "cats\\img_1.jpg;0\n" + prefix +
                                                "dogs\\2.jpg;1\n" + prefix + "dogs\\3.jpg;1\n");
        std::string said;
        const LabelledPictures data = read_labelled_pictures(
            folder / "list.csv", {.note = [&](const std::string& text) { said += text; }});
        CHECK(std::filesystem::equivalent(data.examples[0].file, folder / "Cats/IMG_1.JPG"));
        CHECK(data.examples[2].file.lexically_normal() == folder / "dogs/3.jpg");
        CHECK(said.empty() == (prefix.size() < 3));
    }
    test::put_file(folder / "list.csv", "val/dogs/2.jpg,1");  // it may well be another picture
    CHECK(!std::filesystem::exists(read_labelled_pictures(folder / "list.csv").examples[0].file));
}

TEST_CASE("labels match through blanks and decimal commas, and loose accents are explained") {
    CHECK(match_classes({"dog ", "cat\u00A0"}, {"cat", "dog"}) == std::vector<int>{1, 0});
    CHECK(match_classes({"1,0", "0,0"}, {"cat", "dog"}) == std::vector<int>{1, 0});
    const LabelledPictures from_a_mac{"set", {"co\u0302ne"}, {}};
    test::check_error([&] { with_classes(from_a_mac, {"cône"}, "the model"); },
                      {"separate characters"});
}
