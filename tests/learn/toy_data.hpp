#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include <glassnet/io/classifier_model.hpp>
#include <glassnet/layers/initialise.hpp>
#include <glassnet/vision/preprocess.hpp>

#include "../support/temporary_folder.hpp"

/// Pictures and a start model that are small enough to train on in a test.
namespace glassnet::test {

/// One strong channel, and a little noise.
inline Image tinted_picture(int channel, std::uint64_t seed, int width = 40, int height = 36) {
    Random random(seed);
    Image image(width, height);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const int lift = static_cast<int>(i % 3) == channel ? 200 : 0;
        image.pixels[i] = static_cast<std::uint8_t>(lift + random.below(30));
    }
    return image;
}

/// Makes the folders on the way, too.
inline void put_file(const std::filesystem::path& path, const std::string& bytes = "") {
    std::filesystem::create_directories(path.parent_path());
    write_file(path, bytes);
}

inline void put_picture(const std::filesystem::path& path, const Image& image) {
    put_file(path, "P6 " + std::to_string(image.width) + " " + std::to_string(image.height) +
                       " 255\n" + std::string(image.pixels.begin(), image.pixels.end()));
}

/// The classes "blue" and "red", with the files 0.ppm, 1.ppm and so on.
inline void put_colours(const std::filesystem::path& folder, int each, int seed = 0) {
    for (int i = 0; i < each; ++i) {
        const std::string name = std::to_string(i) + ".ppm";
        put_picture(folder / "blue" / name, tinted_picture(2, 1000 * seed + i));
        put_picture(folder / "red" / name, tinted_picture(0, 1000 * seed + 500 + i));
    }
}

/// A feature extractor for 32 x 32 pictures, whose random weights tell colours apart.
inline ClassifierModel toy_start_model() {
    ClassifierModel model{
        MobileNetV2<>(0, {.width = 0.35}), Preprocessing().with_size(32, 32), {}, "a test"};
    initialise(model.network.tensors(), Random(1));
    return model;
}

}  // namespace glassnet::test
