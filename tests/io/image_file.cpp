#include <glassnet/io/image_file.hpp>

#include "../support/pictures.hpp"
#include "files.hpp"

using namespace glassnet;

namespace {

Image small_picture(const std::string& name) { return decode_image(test::small_file(name), name); }

void check_no_picture(const std::string& bytes, const std::string& why) {
    test::check_error([&] { decode_image(bytes, "cat.jpg"); }, {"cat.jpg: ", why});
}

const std::vector<std::string> readable_files = {
    "cup.png", "cup.bmp", "cup.ppm", "grey.pgm", "baseline.jpg", "progressive.jpg", "restarts.jpg"};

}  // namespace

TEST_CASE("each format gives Pillow's pixels, whatever the file is called") {
    const Image cup = small_picture("cup.ppm");
    CHECK((cup.width == 21 && cup.height == 13));
    CHECK(small_picture("cup.bmp") == cup);
    CHECK(small_picture("grey.pgm") == small_picture("grey.png"));
    CHECK(decode_image(test::replaced(test::small_file("cup.ppm"), "\n", "\n# a note\n")) == cup);
    for (const char* name : {"baseline.jpg", "progressive.jpg", "restarts.jpg"}) {
        CHECK(test::largest_difference(small_picture(name), small_picture("jpeg_decoded.png")) <=
              4);
    }
    const test::TemporaryFolder folder;
    write_file(folder / from_utf8("tasse à café.JPG"), test::small_file("cup.png"));
    CHECK(read_image(folder / from_utf8("tasse à café.JPG")) == cup);
}

TEST_CASE("what phones append to a JPEG is passed over") {
    const std::string jpeg = test::small_file("baseline.jpg");
    CHECK(decode_image(jpeg + "a short video \xFF\xD8") == decode_image(jpeg));
}

TEST_CASE("all eight orientations load upright") {
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const std::string stored =
            test::small_file("stored_" + std::to_string(orientation) + ".png");
        const Image expected = small_picture("upright_" + std::to_string(orientation) + ".ppm");
        CHECK(decode_image(stored) == expected);
        CHECK(inspect_image(stored).orientation == orientation);
        CHECK(inspect_image(stored).width() == expected.width);
    }
}

TEST_CASE("a file that is cut off anywhere is refused") {
    for (const std::string& name : readable_files) {
        const std::string whole = test::small_file(name);
        for (std::size_t size = 4; size < whole.size(); ++size) {
            check_no_picture(whole.substr(0, size), "cut off; download or copy it again");
        }
    }
}

TEST_CASE("damage that stb_image would paint over is refused") {
    std::string png = test::small_file("cup.png");
    png[png.size() / 2] ^= 1;
    check_no_picture(png, "checksum");
    const std::string restarts = test::small_file("restarts.jpg"),
                      jpeg = test::small_file("baseline.jpg");
    check_no_picture(restarts.substr(0, restarts.find("\xFF\xD3")) + "\xFF\xD9",
                     "part of the picture is missing");
    check_no_picture(jpeg.substr(0, jpeg.find("\xFF\xC4")) + jpeg.substr(jpeg.find("\xFF\xDA")),
                     "Huffman");
    std::string codes = jpeg;
    codes.replace(jpeg.find("\xFF\xC4") + 19, 2, "\xF0\xF0");
    check_no_picture(codes, "Huffman table is impossible");
    std::string tables = jpeg;
    tables[jpeg.find("\xFF\xDA") + 6] = 0x03;
    check_no_picture(tables, "a table is missing");
    check_no_picture(test::small_file("bomb.png"), "damaged");
    const std::string size("\x00\x0D\x00\x15", 4);
    check_no_picture(test::replaced(jpeg, size, "\x30\x01\x30\x01"),
                     "part of the picture is missing");
    check_no_picture(test::replaced(jpeg, size, "\xF0\x01\xF0\x01"), "250 million");
}

TEST_CASE("a file of another kind is named, with what to do") {
    check_no_picture(test::small_file("cup.webp"),
                     "a WebP picture, which the glassnet command reads");
    check_no_picture(test::small_file("cup.gif"),
                     "a GIF picture, which glassnet does not read; save it as");
    check_no_picture(test::small_file("cup.tiff"), "a TIFF");
    check_no_picture(std::string("\0\0\0\x18", 4) + "ftypheic", "a HEIC picture");
    check_no_picture(std::string("\0\0\0\x18", 4) + "ftypisom", "a video; save frames");
    check_no_picture("%PDF-1.7\n", "a PDF document");
    check_no_picture("hello", "give a JPEG, PNG");
    check_no_picture("P6 1 1 65535 123456", "not 255");
    check_no_picture("", "empty; download or copy it again");
    check_no_picture(test::lfs_pointer, "git lfs pull");
}

TEST_CASE("the public format suites decode as in Pillow, or are refused with the cause") {
    const auto folder = test::shared_data("formats"), decoded = test::reference_file("formats");
    if (!folder || !decoded) return;
    int loaded = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*folder)) {
        const std::string path = entry.path().string();
        const auto has = [&](const char* word) {
            return entry.path().filename().string().find(word) != std::string::npos;
        };
        if (!has(".png") && !has(".jpg")) continue;
        INFO(path);
        if (has("x12_") || has("_dnl")) {
            test::check_error([&] { read_image(path); }, {path, has("_dnl") ? "height" : "12-bit"});
            continue;
        }
        const Image expected =
            read_image(*decoded / (entry.path().lexically_relative(*folder) += ".ppm"));
        const int tolerance = has(".png") ? 0 : (has("2x2_2x1_1x2") ? 16 : 4);
        CHECK(test::largest_difference(read_image(path), expected) <= tolerance);
        ++loaded;
    }
    CHECK(loaded > 280);
}

TEST_CASE("mutated pictures and EXIF data are read or refused") {
    for (const std::string& name : readable_files) {
        const auto decode = [](const std::string& bytes) { decode_image(bytes); };
        CHECK(test::count_refused_mutations(test::small_file(name), 400, decode) > 40);
    }
    const std::string png = test::small_file("stored_6.png"),
                      exif = png.substr(png.find("eXIf") + 4, 26);
    CHECK(exif_orientation(exif) == 6);
    const auto orient = [](const std::string& bytes) {
        upright(Image(2, 3), exif_orientation(bytes));
    };
    CHECK(test::count_refused_mutations(exif, 2000, orient) == 0);
}
