#include <cli/annotations/annotation.hpp>

#include "../support/mutation.hpp"
#include "exports.hpp"

using namespace glassnet;
using namespace glassnet::cli;
using test::Names;

namespace {

std::string sample(const std::string& name) {
    return read_file(test::source_file("tests/cli_boxes/samples") / name);
}

YoloSettings cone_and_ball() { return {{"cone", "ball"}}; }

}  // namespace

TEST_CASE("VOC counts from 1 and includes both ends, and only direct children count") {
    const Annotation voc = parse_voc("\xEF\xBB\xBF" + sample("voc.xml"));
    CHECK(voc.picture == "old name.jpg");
    CHECK(voc.width == 64);
    REQUIRE(voc.boxes.size() == 2);
    CHECK(voc.boxes[0].name == "ball");
    CHECK(voc.boxes[0].truth.box == Box{8, 0, 16.5, 36});
    CHECK(!voc.boxes[0].truth.crowd);
    CHECK(voc.boxes[1].name == "cone & flag");
    CHECK(voc.boxes[1].truth.box == Box{0, 0, 64, 48});
    CHECK(voc.boxes[1].truth.crowd);
    CHECK(voc.lost.size() == 1);
}

TEST_CASE("VOC may be UTF-16, and a name in no known encoding is refused") {
    std::string wide = "\xFF\xFE";
    for (const char c : test::voc_file()) wide += {c, '\0'};
    CHECK(parse_voc(wide).boxes.at(0).truth.box == test::ball_box);
    test::check_error([] { parse_voc(test::voc_file("c\xF4ne")); }, {"UTF-8"});
}

TEST_CASE(
    "COCO's ids may have gaps, start at 0, be huge or be strings, and fields may be missing") {
    const CocoFile coco = parse_coco(sample("coco.json"));
    CHECK(coco.classes == Names{"cone", "ball"});
    REQUIRE(coco.pictures.size() == 3);
    CHECK(coco.pictures[0].picture == "a.png");
    test::check_words(coco.pictures[0].lost.at(0), {"category_id"});
    CHECK(coco.pictures[2].boxes.empty());
    test::check_words(coco.doubts.at(0), {"1 annotation", "image_id"});

    const std::vector<NamedBox>& boxes = coco.pictures[1].boxes;
    REQUIRE(boxes.size() == 2);
    CHECK(boxes[0].name == "ball");
    CHECK(boxes[0].truth.box == Box{8, 12, 16.5, 24});
    CHECK((!boxes[0].truth.crowd && !boxes[0].truth.area));
    CHECK(boxes[1].truth.box == Box{1, 2, 3, 4});
    CHECK((boxes[1].truth.crowd && boxes[1].truth.area == 5));

    test::check_error([] { parse_coco(R"([{"image_id": 1}])"); }, {"list of \"images\""});
    test::check_error(
        [] { parse_coco(R"({"images": [{"id":1,"file_name":"a"},{"id":1,"file_name":"b"}]})"); },
        {"a and b have the same id"});
}

TEST_CASE("Supervisely's rectangles and polygons include both ends") {
    const Annotation picture = parse_supervisely(sample("supervisely.json"));
    REQUIRE(picture.boxes.size() == 2);
    CHECK(picture.boxes[0].truth.box == test::ball_box);
    CHECK(picture.boxes[1].truth.box == Box{30, 20, 10, 21});
    CHECK(picture.lost.size() == 1);
    CHECK(picture.height == 48);
}

TEST_CASE("a YOLO row may have a decimal class, a score, a polygon or key points") {
    const Annotation picture = parse_yolo(sample("yolo.txt"), cone_and_ball());
    REQUIRE(picture.boxes.size() == 3);
    CHECK(picture.boxes[0].name == "ball");
    CHECK(picture.boxes[0].truth.box.scaled(64, 48) == test::ball_box);
    CHECK(picture.boxes[1].truth.box == Box{0.375, 0, 0.25, 1});
    CHECK(picture.boxes[2].truth.box == Box{0.25, 0.25, 0.5, 0.25});
    test::check_words(picture.lost.at(0), {"line 4", "class 2"});

    const Annotation pose = parse_yolo("0 0.25 0.5 0.25 0.5 0.3 0.3 2", {{}, true});
    CHECK(pose.boxes.at(0).name == "0");
    CHECK(pose.boxes.at(0).truth.box.scaled(64, 48) == test::ball_box);
}

TEST_CASE("YOLO rows read the same as Windows, spreadsheets and hands save them") {
    for (const char* rows :
         {"\uFEFF0 0.25 0.5 0.25 0.5\r\n\r\n", "\r  0\t.25  .5 .25 .5 \r", "0,0.25,0.5,0.25,0.5,,",
          "0, 0.25, 0.5, 0.25, 0.5", "0;0,25;0,5;0,25;0,5", "0 0,25 0,5 0,25 0,5",
          R"(0,"0,25","0,5","0,25","0,5")", "sep=;\r\n0;0,25;0,5;0,25;0,5;;\r\n;;;;\r\n\x1A",
          "0 0.25 0.5 0.25 0.5\u00A0", "#\n#\n#\n#\n#\n0 0.25 0.5 0.25 0.5",
          "# by hand\n0 0.25 0.5 0.25 0.5 # the ball"}) {
        CAPTURE(rows);
        CHECK(has_yolo_rows(rows));
        const Annotation picture = parse_yolo(rows, {});
        REQUIRE(picture.boxes.size() == 1);
        CHECK(picture.boxes[0].truth.box.scaled(64, 48) == test::ball_box);
    }
    test::check_error([] { parse_yolo("\n0 16 24 16 24", {}); }, {"line 2", "fractions"});
    test::check_error([] { parse_yolo("0 0.5 0.5 -0.2 0.2", {}); }, {"fractions"});
    test::check_error([] { parse_yolo("0 0.5 nan 0.2 0.2", {}); }, {"line 1", "expected"});
    test::check_error([] { parse_yolo("0.5 0.5 0.5 0.2 0.2", {}); }, {"whole number"});
    CHECK(has_yolo_rows("0 0.5 0.5 0.2 0.2 ball"));
    test::check_error([] { parse_yolo("0 0.5 0.5 0.2 0.2 ball", {}); }, {"line 1", "expected"});
}

TEST_CASE("data.yaml's names are a list or a map") {
    const YoloSettings settings = parse_yolo_yaml(sample("data.yaml"));
    CHECK(settings.names == cone_and_ball().names);
    CHECK(settings.train == Names{"images/day", "images/night"});
    CHECK(settings.validation == Names{"val.txt"});
    CHECK(parse_yolo_yaml("names: [no, '7']").names == Names{"no", "7"});
    test::check_error([] { parse_yolo_yaml("nc: 1\nnames: [a"); }, {"YAML", "line"});
    test::check_error([] { parse_yolo_yaml("names:\n\t0: a\n\t1: b"); }, {"line 2", "not tabs"});
    test::check_error([] { parse_yolo_yaml(R"(train: "C:\Users\me")"); }, {"backslashes"});
    test::check_error([] { parse_yolo_yaml("names: [c\xF4ne]"); }, {"UTF-8"});
}

TEST_CASE("annotations past the limits are refused") {
    test::check_error([] { parse_coco(std::string(100'000, '[')); }, {"32 deep"});
    test::check_error([] { parse_yolo_yaml(std::string(100'000, '[')); }, {"YAML"});
    test::check_error([] { parse_yolo_yaml("names: {2000000000: a}"); }, {"2,000"});
    std::string rows;
    for (int i = 0; i <= 10'000; ++i) rows += test::ball_row;
    test::check_error([&] { parse_yolo(rows, {}); }, {"10,000"});
}

TEST_CASE("a damaged annotation is read or refused, and does nothing else") {
    const auto yolo = [](const std::string& text) { parse_yolo(text, cone_and_ball()); };
    CHECK(test::count_refused_mutations(sample("voc.xml"), 1000, parse_voc) > 100);
    CHECK(test::count_refused_mutations(sample("coco.json"), 1000, parse_coco) > 100);
    CHECK(test::count_refused_mutations(sample("supervisely.json"), 1000, parse_supervisely) > 100);
    CHECK(test::count_refused_mutations(sample("yolo.txt"), 1000, yolo) > 100);
    CHECK(test::count_refused_mutations(sample("data.yaml"), 500, parse_yolo_yaml) > 20);
}
