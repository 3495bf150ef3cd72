// What is in this photo?   00_classify mobilenet_v2.safetensors examples/photos/coffee.png
#include <cstdio>

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

int main(int argc, char** argv) try {
    if (argc != 3) throw glassnet::Error("usage: 00_classify MODEL PICTURE");
    const auto classifier = glassnet::Classifier::load(argv[1]);
    const auto image = glassnet::read_image(argv[2]);
    for (const auto& guess : classifier.classify(image, 3)) {
        std::printf("%5.1f%%  %s\n", 100.0 * guess.score, guess.label.c_str());
    }
} catch (const glassnet::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
