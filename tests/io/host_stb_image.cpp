// A host that implements stb_image itself, after our header, and turns its own pictures over.
#include <glassnet/io/image_file.hpp>

#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#include "files.hpp"

TEST_CASE("a host's own stb_image neither clashes with ours nor changes it") {
    const std::string gif = glassnet::test::small_file("cup.gif");
    int width = 0, height = 0, channels = 0;
    CHECK(::stbi_info_from_memory(reinterpret_cast<const ::stbi_uc*>(gif.data()),
                                  static_cast<int>(gif.size()), &width, &height, &channels) == 1);
    ::stbi_set_flip_vertically_on_load(1);
    CHECK(glassnet::decode_image(glassnet::test::small_file("cup.png")) ==
          glassnet::decode_image(glassnet::test::small_file("cup.ppm")));
}
