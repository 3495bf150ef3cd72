#include <doctest/doctest.h>

#include <string>
#include <vector>

#include <glassnet/vision/preprocess.hpp>

#include "../support/errors.hpp"
#include "../support/pictures.hpp"

using namespace glassnet;

namespace {

/// The picture with its bytes in the given order ('-' is filler), and a gap after each row.
std::vector<std::uint8_t> laid_out(const Image& image, const std::string& order, int gap) {
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < image.height; ++y) {
        bytes.insert(bytes.end(), y == 0 ? 0 : gap, 99);
        for (int x = 0; x < image.width; ++x) {
            for (const char c : order) bytes.push_back(c == '-' ? 7 : image(y, x, c - '0'));
        }
    }
    return bytes;
}

void check_same_input(const ImageView& view, const Image& image) {
    CHECK(to_image(view) == image);
    CHECK(view(2, 1, 0) == image(2, 1, 0));
    CHECK(normalise(view, {}) == normalise(image, {}));
    for (const Preprocessing& steps :
         {Preprocessing().with_size(20, 14), Preprocessing::tensorflow(20, 14)}) {
        CHECK(preprocess(view, steps) == preprocess(image, steps));
    }
}

}  // namespace

TEST_CASE("every pixel format and row stride gives the same input") {
    const Image image = test::noise_picture(31, 17);
    const std::vector<std::pair<PixelFormat, std::string>> formats = {{PixelFormat::rgb, "012"},
                                                                      {PixelFormat::bgr, "210"},
                                                                      {PixelFormat::rgba, "012-"},
                                                                      {PixelFormat::bgra, "210-"}};
    for (const int gap : {0, 5}) {
        for (const auto& [format, order] : formats) {
            const auto bytes = laid_out(image, order, gap);
            check_same_input({bytes.data(), 31, 17, format, 31 * std::ssize(order) + gap}, image);
        }
        Image grey = image;
        grey.pixels = laid_out(image, "111", 0);
        check_same_input({laid_out(image, "1", gap).data(), 31, 17, PixelFormat::grey, 31 + gap},
                         grey);
    }
}

TEST_CASE("a negative stride reads a bottom-up bitmap") {
    const Image image = test::noise_picture(31, 17);
    Image flipped = image;
    for (int y = 0; y < 17; ++y) std::copy_n(image.row(y), 93, flipped.row(16 - y));
    check_same_input({flipped.row(16), 31, 17, PixelFormat::rgb, -93}, image);
}

TEST_CASE("an impossible picture or view is refused") {
    const Image image(4, 4);
    const std::uint8_t* data = image.pixels.data();
    test::check_error([&] { return ImageView(data, 4, 4, PixelFormat::rgb, 4); }, {"in bytes"});
    test::check_error([] { return ImageView(nullptr, 4, 4); }, {"null"});
    test::check_error([] { return ImageView(Image()); }, {"0 x 0"});
    test::check_error([] { return Image(20'000, 20'000); }, {"250 million"});
    test::check_error([&] { return ImageView(image).crop(2, 0, 3, 1); }, {"outside"});
    test::check_error([&] { return resize(image, 0, 3); }, {"0 x 3"});
    test::check_error([&] { return resize(image, 3, 3, Filter::bicubic, {0, 0, 5, 4}); },
                      {"source box"});
}
