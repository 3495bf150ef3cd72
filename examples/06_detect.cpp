// What is in this photo, and where?   06_detect ssdlite.safetensors street.jpg
#include <cstdio>

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

int main(int argc, char** argv) try {
    if (argc != 3) throw glassnet::Error("usage: 06_detect MODEL PICTURE");
    const auto detector = glassnet::Detector::load(argv[1]);
    const auto image = glassnet::read_image(argv[2]);
    const auto detections = detector.detect(image, {.min_score = 0.3f});
    for (const auto& found : detections) {
        std::printf("%.2f  %s at (%.0f, %.0f), %.0f x %.0f pixels\n", found.score,
                    found.label.c_str(), found.box.x, found.box.y, found.box.w, found.box.h);
    }
    if (detections.empty()) std::puts("nothing found above 0.30");
} catch (const glassnet::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
