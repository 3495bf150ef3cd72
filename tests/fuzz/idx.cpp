// MNIST's format. Seeds: tests/fuzz/seeds/idx/
#include <glassnet/io/idx.hpp>

#include "harness.hpp"

void read_untrusted(std::string_view bytes) {
    glassnet::parse_idx<double>(bytes);
    glassnet::parse_idx<std::uint8_t>(bytes);
}
