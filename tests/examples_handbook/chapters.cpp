// The example of each chapter, run as a user runs it.
#include <doctest/doctest.h>

#include <glassnet/io/image_file.hpp>
#include <glassnet/io/png.hpp>

#include "../classifier/models.hpp"
#include "../detect/models.hpp"
#include "../support/program.hpp"

using namespace glassnet;
using namespace glassnet::test;

namespace {

/// The example must succeed, print these phrases, and leave so many pictures that can be read.
void check_chapter(const std::string& name, const std::vector<std::string>& arguments, int pictures,
                   const std::vector<std::string>& phrases) {
    CAPTURE(name);
    const TemporaryFolder folder;
    check_printed(example(name, arguments, folder.path), true, phrases);
    int drawn = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder / "handbook-pictures")) {
        drawn += read_image(file.path()).width > 100;
    }
    CHECK(drawn == pictures);
}

void check_rules_on(const std::string& photo, const std::string& size) {
    check_chapter("01_pixels", {photo}, 3, {size, "centre"});
    check_chapter("02_thresholds", {photo}, 4, {size, "Otsu's threshold is"});
    check_chapter("03_edges", {photo}, 3, {size, "Sobel"});
    check_chapter("04_motion", {photo}, 2, {size, "no later photo"});
    check_chapter("08_limits", {photo}, 1, {size, "DARK"});
}

std::string sample_photo(const std::string& name) { return source_file("examples/photos/" + name); }

}  // namespace

TEST_CASE("stb_image reads our PNG, also when its rows fill the blocks exactly") {
    for (const Image& picture :
         {noise_picture(1, 1), noise_picture(28, 771), noise_picture(301, 200)})
        CHECK(decode_image(to_png(picture)) == picture);

    // stb_image skips both checksums. These are from Python's zlib.
    CHECK(to_png(noise_picture(1, 1)).ends_with("IEND\xAE\x42\x60\x82"));
    CHECK(png_writing::stored_stream(std::string(70'000, '\xFF')).ends_with("\x2A\x28\x6E\x81"));
}

TEST_CASE("each chapter prints the handbook's figures") {
    check_chapter("01_pixels", {}, 3,
                  {"172800 numbers", "691200", "6220800", "(174,  40,  36), of brightness 79.6",
                   "  72  71  75  83  81  79  84  82", "10 x 6 = 60", "40 x 23 = 920"});
    check_chapter("02_thresholds", {}, 4,
                  {"is 103: 39.2%", "luma 81.6  redness 268.0", "52 x 28 at (96, 118)"});
    check_chapter("03_edges", {}, 3, {"sum to 588,", "sum to -14,", "896 numbers, or 864"});
    check_chapter(
        "04_motion", {}, 2,
        {"Regions: 9", "28 x 22 at (149, 141), area 616", "0.8%       60", "4.3%       59"});
    check_chapter("05_network", {}, 1, {"[1, 7, 7, 1280]", "300774272", "3506153", "14 MB"});
    check_chapter("06_boxes", {}, 2,
                  {"1917", "by 13: 0.60", "keeps 7 of 20", "best IoU 0.49  too loose",
                   "173      150     23      50        87%     75%", "74.8%"});
    check_chapter("07_transfer", {}, 2,
                  {"#1, of class 0, at 0.691", "100% 0%", "5    88%    80%", "40    88%    88%",
                   "2562", "from 0.693 to 0.012", "100% right, and the neighbours 88%"});
    check_chapter("08_limits", {}, 1,
                  {"nothing found above", "25 of  67  37%", "125 of 133  94%", "67%"});
}

TEST_CASE("the chapters without a network run on a photo of any size") {
    check_rules_on(sample_photo("coffee.png"), "600 x 400");
    const TemporaryFolder folder;
    write_file(folder / "a dot.png", to_png(noise_picture(1, 1)));
    check_rules_on(folder / "a dot.png", "1 x 1");
    write_file(folder / "แถบ.png", to_png(noise_picture(3000, 2)));
    check_rules_on(folder / "แถบ.png", "shrunk to 640 x 1");
    check_chapter("04_motion", {sample_photo("coffee.png"), sample_photo("coffee.png")}, 2,
                  {"No change found above 18"});
}

TEST_CASE("chapter 6 draws a detector's boxes") {
    const TemporaryFolder folder;
    save_model(folder / "detector", scripted_detector({"cup"}, 1));
    check_chapter("06_boxes", {folder / "detector", sample_photo("coffee.png")}, 1,
                  {"0.75  cup, 300 x 200 at (75, 100)"});
}

TEST_CASE("chapters 5 and 7 run the published network on photos") {
    const auto weights = timm_file();
    if (!weights) return;
    const TemporaryFolder folder;
    const std::string model = folder / "model", coffee = sample_photo("coffee.png");
    save_model(model, published_model(*weights));
    check_chapter("05_network", {model, coffee}, 4, {"espresso", "sum to 1.000"});
    check_chapter("07_transfer", {model, coffee, sample_photo("chelsea.png")}, 3,
                  {"the layer gets 100% right"});
    check_chapter("07_transfer", {model, coffee}, 3, {"from 20 examples"});
}

TEST_CASE("an example names what is wrong, and never draws over its photo") {
    const TemporaryFolder folder;
    const auto refuses = [&](const char* name, const std::vector<std::string>& arguments,
                             const char* words) {
        check_printed(example(name, arguments, folder.path), false, {words});
    };
    refuses("01_pixels", {"--help"}, "usage: 01_pixels [PHOTO]");
    refuses("05_network", {sample_photo("coffee.png")}, "usage");
    refuses("02_thresholds", {"missing.jpg"}, "missing.jpg: cannot open");
    refuses("04_motion", {sample_photo("coffee.png"), sample_photo("chelsea.png")},
            "differ in size");

    const std::string own = "handbook-pictures/03_photo_sobel.png", bytes = to_png(Image(5, 5));
    std::filesystem::create_directory(folder / "handbook-pictures");
    write_file(folder / own, bytes);
    refuses("03_edges", {"./" + own}, "would draw over it");
    CHECK(read_file(folder / own) == bytes);
}
