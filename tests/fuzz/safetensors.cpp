// Safetensors headers, and the tensors that they describe. Seeds: tests/reference/values/files/
#include <glassnet/io/model_file.hpp>

#include "harness.hpp"

void read_untrusted(std::string_view bytes) {
    using namespace glassnet;
    const Safetensors file = Safetensors::view(bytes);
    for (const auto& [name, entry] : file.entries) {
        if (entry.type != "I64") file.tensor(name);
    }
    architecture_of(file);
}
