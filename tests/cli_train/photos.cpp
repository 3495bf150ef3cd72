// WebP and HEIC. tests/reference/photo_files.py wrote the files, and what Pillow shows for them.
#include <cli/frame/read_picture.hpp>

#include "../support/errors.hpp"
#include "../support/mutation.hpp"
#include "../support/pictures.hpp"
#include "stored.hpp"

using namespace glassnet;
using test::Stored;

namespace {

std::string photo_file(const std::string& name) {
    return test::source_file("tests/reference/values/photos/" + name);
}

/// A VOC file with one box, for a picture that it says has this size.
std::string voc_box(int width, int height, const std::string& corners) {
    return "<annotation><size><width>" + std::to_string(width) + "</width><height>" +
           std::to_string(height) + "</height></size><object><name>box</name><bndbox>" + corners +
           "</bndbox></object></annotation>";
}

}  // namespace

TEST_CASE("WebP and HEIC photos are read as Pillow shows them") {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(photo_file(""))) {
        const std::string file = entry.path();
        if (!file.ends_with(".webp") && !file.ends_with(".heic")) continue;
        INFO(file);
        const Image expected = cli::read_picture(file + ".png");
        const int rounding = file.ends_with(".heic") ? 2 : 0;  // libheif's differs by version
        CHECK(test::largest_difference(cli::read_picture_on(1 + count % 2, file), expected) <=
              rounding);
        CHECK(cli::inspect_picture(file).width() == expected.width);
        CHECK(cli::inspect_picture(file).height() == expected.height);
        ++count;
    }
    CHECK(count == 33);
}

TEST_CASE_FIXTURE(Stored, "a photo that is cut off or damaged is named") {
    for (const std::string name : {"turned_6.webp", "turned_6.heic", "grid.heic"}) {
        const std::string bytes = read_file(photo_file(name));
        for (const std::size_t size : {std::size_t{20}, bytes.size() / 2, bytes.size() * 3 / 4}) {
            test::check_error([&] { cli::read_picture(put(name, bytes.substr(0, size))); },
                              {name + ": ", "copy it again"});
        }
    }
    for (const char* name : {"turned_6.webp", "several.webp"})
        CHECK(test::count_refused_mutations(read_file(photo_file(name)), 300, cli::decode_webp) >
              50);
}

TEST_CASE_FIXTURE(Stored, "every command that reads pictures takes WebP and HEIC, by any name") {
    for (const std::string number : {"2", "3", "6"}) {
        put("set/a/" + number + ".HEIC", read_file(photo_file("turned_" + number + ".heic")));
        put("set/b/" + number + ".jpg", read_file(photo_file("turned_" + number + ".webp")));
    }
    const std::string set = at("set"), own = at("own.safetensors"), heic = at("set/a/6.HEIC");
    const auto check_read = [](const test::Outcome& outcome) {
        CHECK_MESSAGE(outcome.status == 0, outcome.err);
        CHECK_MESSAGE(outcome.err.find("left out") == std::string::npos, outcome.err);
    };
    check_read(run(classifier, {"classify", set}));
    check_read(run(classifier, {"embed", set}));
    check_read(run(classifier, {"teach", set, "-o", own}));
    check_read(run(own, {"evaluate", set}));
    check_read(run(classifier, {"train", set, "-o", own, "--epochs", "1"}));
    check_read(run(classifier, {"explain", heic, "-o", at("page"), "--steps", "0"}));
    const test::Outcome fooled = run(classifier, {"fool", heic, "-o", at("f.png"), "--steps", "1"});
    test::check_words(fooled.out, {"before"});
    check_read(run(detector, {"detect", set, "--draw", at("drawn")}));
    CHECK(cli::read_picture(at("drawn/6.detected.jpg")).height > 16);
}

TEST_CASE_FIXTURE(Stored, "annotations are held against the upright size of a WebP or HEIC photo") {
    const std::string wide = "<xmin>1</xmin><ymin>1</ymin><xmax>23</xmax><ymax>8</ymax>",
                      tall = "<xmin>1</xmin><ymin>1</ymin><xmax>8</xmax><ymax>23</ymax>";
    put("set/sideways.webp", read_file(photo_file("turned_6.webp")));
    put("set/sideways.xml", voc_box(24, 16, wide));
    put("set/upright.heic", read_file(photo_file("turned_6.heic")));
    put("set/upright.xml", voc_box(16, 24, tall));
    const test::Outcome outcome =
        run(detector, {"train", at("set"), "-o", at("own"), "--epochs", "1", "--size", "32"});
    test::check_failure(outcome, 0, {"sideways.xml", "turned the boxes upright"});
    CHECK(outcome.err.find("upright.xml") == std::string::npos);
    CHECK(cli::read_picture(at("own.samples.jpg")).height >= 640);
}
