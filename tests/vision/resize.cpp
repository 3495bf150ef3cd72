#include <doctest/doctest.h>

#include <glassnet/io/file.hpp>
#include <glassnet/io/image_check.hpp>
#include <glassnet/io/json.hpp>
#include <glassnet/vision/preprocess.hpp>

#include "../support/data.hpp"
#include "../support/errors.hpp"
#include "../support/pictures.hpp"

using namespace glassnet;

namespace {

Json expected_values(const std::string& name) {
    return parse_json(read_file(test::source_file("tests/reference/values/" + name)));
}

Image noise_of(const Json& size) {
    return test::noise_picture(size.items[0].integer(), size.items[1].integer());
}

template <class T>
void check_sum(const std::vector<T>& values, const Json& expected) {
    INFO(expected.key);
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                                 sizeof(T) * values.size());
    CHECK(png_checksum(bytes) == expected.integer<std::uint32_t>());
}

}  // namespace

TEST_CASE("resizing equals Pillow's to the bit, with and without a source box") {
    const Json values = expected_values("resize_pillow.json");
    REQUIRE(values["resize"].items.size() == 96);
    for (const Json& sample : values["resize"].array()) {
        const Image old = noise_of(sample["old"]);
        const int width = sample["new"].items[0].integer(),
                  height = sample["new"].items[1].integer();
        INFO(old.width, " x ", old.height, " to ", width, " x ", height);
        const auto edge = [&](int i) {
            return static_cast<float>(sample["box"].items[i].number());
        };
        const SourceBox box{edge(0), edge(1), edge(2), edge(3)};
        check_sum(resize(old, width, height, Filter::bilinear, box).pixels, sample["bilinear"]);
        check_sum(resize(old, width, height, Filter::bicubic, box).pixels, sample["bicubic"]);
    }
}

TEST_CASE("preprocessing equals each library's to the bit") {
    const Json values = expected_values("resize_pillow.json");
    REQUIRE(values["preprocess"].items.size() == 15);
    for (const Json& sample : values["preprocess"].array()) {
        const Image photo = noise_of(sample["size"]);
        INFO(photo.width, " x ", photo.height);
        Preprocessing steps;
        check_sum(preprocess(photo, steps).values, sample["timm"]);
        steps.resize = Resize::pillow_bilinear;
        check_sum(preprocess(photo, steps).values, sample["torchvision_v1"]);
        steps.rounding = Rounding::transformers;
        check_sum(resize_and_crop(photo, steps).pixels, sample["transformers"]);
        steps.rounding = Rounding::onnx_zoo;
        check_sum(resize_and_crop(photo, steps).pixels, sample["onnx_zoo"]);
        check_sum(preprocess(photo, {.short_side = 232, .resize = Resize::pillow_bilinear}).values,
                  sample["torchvision_v2"]);
    }
}

TEST_CASE("preprocessing equals TensorFlow's") {
    const Json values = expected_values("resize_tensorflow.json");
    REQUIRE(values.items.size() == 4);
    for (const Json& sample : values.array()) {
        const Preprocessing detector = Preprocessing::tensorflow(sample["new"].items[0].integer(),
                                                                 sample["new"].items[1].integer());
        Preprocessing slim = detector, tfjs = detector;
        slim.central_fraction = 0.875;
        tfjs.resize = Resize::tensorflow_align_corners;
        for (const auto& [name, steps] :
             {std::pair("detector", detector), {"slim", slim}, {"tfjs", tfjs}}) {
            const Tensor<float> input = preprocess(noise_of(sample["old"]), steps);
            const Tensor<float> rounded =
                normalise(resize_and_crop(noise_of(sample["old"]), steps), steps);
            REQUIRE(input.values.size() == sample[name].items.size());
            for (int i = 0; i < input.size(); ++i) {
                CHECK(std::abs(input[i] - sample[name].items[i].number()) < 2e-6);
                CHECK(std::abs(input[i] - rounded[i]) < 1.001 / 255);
            }
        }
    }
}

TEST_CASE("an input that is not square is cropped from a picture that covers it") {
    const Preprocessing steps = Preprocessing().with_size(56, 28);
    CHECK(steps.short_side == 32);
    const Image square = test::noise_picture(90, 90), wide = test::noise_picture(200, 50);
    CHECK(resize_and_crop(square, steps) ==
          to_image(ImageView(resize(square, 64, 64)).crop(4, 18, 56, 28)));
    CHECK(resize_and_crop(wide, steps) ==
          to_image(ImageView(resize(wide, 128, 32)).crop(36, 2, 56, 28)));
}

TEST_CASE("a strip of a million pixels is never resized whole") {
    // Whole, it would be 256 x 256,000,000 pixels, which no Image can hold.
    for (const auto& [width, height] : {std::pair(1, 1'000'000), {1'000'000, 1}}) {
        Image strip(width, height);
        std::fill(strip.pixels.begin(), strip.pixels.end(), 200);
        const std::vector<std::uint8_t> flat(224 * 224 * 3, 200);
        CHECK(resize_and_crop(strip, {}).pixels == flat);
    }
}

TEST_CASE("preprocessing that cannot be carried out is refused") {
    const Image image(4, 4);
    test::check_error([&] { preprocess(image, {.width = 0}); }, {"width"});
    test::check_error([&] { preprocess(image, {.short_side = 100}); }, {"short_side"});
    test::check_error([&] { preprocess(image, {.resize = Resize::tensorflow}); },
                      {"short_side of 0"});
    test::check_error([&] { preprocess(image, {.deviation = {1, 0, 1}}); }, {"deviation"});
}
