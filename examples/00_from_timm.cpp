// From the published weights to an answer, with a compiler and stb_image.h but no build system:
//
//   curl -LO https://huggingface.co/timm/mobilenetv2_100.ra_in1k/resolve/main/model.safetensors
//   c++ -std=c++20 -O2 -Iinclude examples/00_from_timm.cpp -o from_timm
//   ./from_timm model.safetensors weights/imagenet_classes.txt examples/photos/coffee.png
#include <cstdio>

#include <glassnet/classifier.hpp>
#include <glassnet/io/image_file.hpp>
#include <glassnet/io/timm.hpp>

int main(int argc, char** argv) try {
    if (argc != 4) throw glassnet::Error("usage: 00_from_timm TIMM_WEIGHTS CLASS_NAMES PICTURE");

    // timm's file holds only numbers, so the class names come from a list.
    // glassnet::save_model(path, model) would keep both in one file, for Classifier::load.
    const glassnet::ClassifierModel model =
        glassnet::import_timm(argv[1], glassnet::read_labels(argv[2]));

    // The plain path: every loop that runs is in include/glassnet/layers.
    const glassnet::PlainClassifier classifier(model);
    for (const auto& guess : classifier.classify(glassnet::read_image(argv[3]), 3)) {
        std::printf("%5.1f%%  %s\n", 100.0 * guess.score, guess.label.c_str());
    }
} catch (const glassnet::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
