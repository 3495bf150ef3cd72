// A model and a photo that are bytes in memory, as from an app's assets, a database or a network.
//
//   00_from_memory mobilenet_v2.safetensors examples/photos/coffee.png
//
// To make the model part of the program, run `xxd -i mobilenet_v2.safetensors > model.c`, and pass
// that array and its length to `load`. The bytes may lie at any address.
#include <cstddef>
#include <cstdio>
#include <string>

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

namespace {

glassnet::Classifier load(const void* bytes, std::size_t size) {
    return glassnet::Classifier::load_from_memory({static_cast<const char*>(bytes), size});
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw glassnet::Error("usage: 00_from_memory MODEL PICTURE");
    std::string bytes = glassnet::read_file(argv[1]);
    const glassnet::Classifier classifier = load(bytes.data(), bytes.size());

    bytes = glassnet::read_file(argv[2]);  // the classifier no longer needs the model's bytes
    for (const auto& guess : classifier.classify(glassnet::decode_image(bytes), 3)) {
        std::printf("%5.1f%%  %s\n", 100.0 * guess.score, guess.label.c_str());
    }
} catch (const glassnet::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
