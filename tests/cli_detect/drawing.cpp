#include <doctest/doctest.h>

#include <algorithm>

#include <cli/drawing/box_painter.hpp>
#include <cli/drawing/drawing_names.hpp>
#include <cli/drawing/picture_writer.hpp>
#include <cli/frame/terminal.hpp>
#include <glassnet/io/image_file.hpp>
#include <glassnet/vision/regions.hpp>

#include "../support/data.hpp"
#include "../support/temporary_folder.hpp"

using namespace glassnet;

namespace {

Image grey_picture(int width, int height) {
    Image image(width, height);
    std::fill(image.pixels.begin(), image.pixels.end(), 128);
    return image;
}

bool is_untouched(const Image& image, int y, int x) {
    return image(y, x, 0) == 128 && image(y, x, 1) == 128 && image(y, x, 2) == 128;
}

}  // namespace

TEST_CASE("a drawing outlines the box, captions it, and leaves the rest alone") {
    const cli::BoxPainter painter;
    const Image picture = grey_picture(640, 480);
    const Image drawn = painter.draw(picture, {{1, "ball", 0.5F, {100, 200, 300, 100}}});
    for (const auto& [y, x] :
         {std::pair{200, 300}, {299, 300}, {250, 100}, {250, 399}, {190, 101}}) {
        CHECK(!is_untouched(drawn, y, x));
    }
    for (const auto& [y, x] : {std::pair{250, 250}, {305, 300}, {250, 405}, {10, 10}}) {
        CHECK(is_untouched(drawn, y, x));
    }
    CHECK(painter.draw(picture, {}) == picture);
    CHECK(painter.draw(picture, {{1, "ball", 0.6F, {100, 200, 300, 100}}}) != drawn);
    CHECK(painter.draw(picture, {{1, "bell", 0.5F, {100, 200, 300, 100}}}) != drawn);
}

TEST_CASE("captions grow with the picture, and tiny pictures grow for their captions") {
    const cli::BoxPainter painter;
    const Image large =
        painter.draw(grey_picture(2000, 1500), {{1, "ball", 1, {100, 500, 50, 50}}});
    CHECK(!is_untouched(large, 450, 101));
    CHECK(painter.draw(grey_picture(32, 16), {}).width == 320);
}

TEST_CASE("any box and name can be drawn on any picture") {
    const cli::BoxPainter painter;
    const std::vector<Detection> boxes = {{1, std::string(5000, 'W'), 1, {0, 0, 1, 1}},
                                          {2, "", 0, {-50, -50, 9000, 9000}},
                                          {3, "far away", 0, {5000, 5000, 0, 0}}};
    for (const auto& [width, height] : {std::pair{1, 1}, {700, 1}, {1, 700}}) {
        CHECK(painter.draw(grey_picture(width, height), boxes) !=
              painter.draw(grey_picture(width, height), {}));
    }
}

TEST_CASE("letters beyond ASCII are drawn as themselves, or not at all") {
    const cli::Fonts fonts;
    const auto render = [&](const char* text) { return fonts.render(text, 20, 1000); };
    REQUIRE(render("ü"));
    CHECK(render("ü")->shape == render("u")->shape);  // one letter, not two bytes
    CHECK(*render("ü") != *render("u"));
    CHECK(render("мяч"));
    CHECK(!render("\xFF"));
    CHECK(!render("\U0010FFFF"));  // in no font
    CHECK(!render("قطة"));         // would come out backwards and unjoined

    const cli::BoxPainter painter;
    const Image picture = grey_picture(320, 100);
    CHECK(painter.draw(picture, {{7, "قطة", 1, {9, 40, 50, 50}}}) ==
          painter.draw(picture, {{7, "class 7", 1, {9, 40, 50, 50}}}));
}

TEST_CASE("Thai marks stand clear of their letter and of each other") {
    const cli::Fonts fonts;
    if (!fonts.render("ก", 20, 100))
        return test::skip("install a Thai font, such as fonts-tlwg-loma-otf");
    // Each is a letter, a vowel and a tone mark: three pieces, as Pillow with Raqm draws them in
    // Loma and Noto. Set letter by letter, marks hit a tall stem or each other.
    for (const std::string syllable : {"ที่", "ปี่", "ผู้"}) {
        CAPTURE(syllable);
        const auto ink = fonts.render(syllable, 100, 1000);
        REQUIRE(ink);
        Mask mask(ink->channels(), ink->rows());
        for (int y = 0; y < mask.height; ++y)
            for (int x = 0; x < mask.width; ++x) mask(y, x) = (*ink)(y, x) > 127;
        CHECK(find_regions(mask).size() == 3);
    }
}

TEST_CASE("a loose accent is drawn on its letter, and marks take no column of a terminal") {
    const cli::Fonts fonts;
    CHECK(fonts.render("co\u0302ne", 20, 1000) == fonts.render("cône", 20, 1000));
    CHECK(cli::columns_of("ผู้ใหญ่") == 4);
    CHECK(cli::padded("猫", 3) == "猫 ");
}

TEST_CASE("written pictures read back") {
    const test::TemporaryFolder folder;
    Image picture = grey_picture(9, 5);
    picture(2, 3, 1) = 140;
    cli::write_picture(folder / "a.png", picture);
    cli::write_picture(folder / "a.JPG", picture);
    CHECK(read_image(folder / "a.png") == picture);
    CHECK(read_file(folder / "a.JPG").starts_with("\xFF\xD8"));
    CHECK(read_image(folder / "a.JPG").width == 9);
}

TEST_CASE("no drawing takes the name of another, or of an input") {
    const test::TemporaryFolder folder;
    std::filesystem::create_directory_symlink(folder.path, folder / "link");
    const std::vector<std::filesystem::path> inputs = {
        "a/cat.jpg", "b/cat.jpg", "b/CAT.JPEG", "cat-2.jpg",
        "cat.bmp",   "cat.png",   "dog.png",    folder / "dog.detected.png"};
    const cli::DrawingNames names = cli::drawing_names(inputs, folder / "link");
    std::vector<std::string> found;
    found.reserve(inputs.size());
    for (const auto& input : inputs) found.push_back(names.at(input).filename().string());
    CHECK(found == std::vector<std::string>{"cat.detected.jpg", "cat-2.detected.jpg",
                                            "CAT-3.detected.jpg", "cat-2-2.detected.jpg",
                                            "cat.detected.png", "cat-2.detected.png",
                                            "dog-2.detected.png", "dog.detected.detected.png"});
}
