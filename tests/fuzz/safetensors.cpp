// Safetensors headers and a model's metadata. Seeds: tests/reference/values/files/
#include <glassnet/io/model_description.hpp>

#include "harness.hpp"

void read_untrusted(std::string_view bytes) {
    using namespace glassnet;
    const Safetensors file = Safetensors::view(bytes);
    for (const auto& [name, entry] : file.entries) {
        if (entry.type != "I64") file.tensor(name);
    }
    expect_architecture(file, "mobilenet_v2");
    read_metadata(file, "preprocessing", preprocessing_from_json);
    read_description(file);
}
