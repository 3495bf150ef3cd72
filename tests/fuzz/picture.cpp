// EXIF, our checks of picture files, and stb_image behind them. Seeds:
// tests/reference/values/files/
#include <glassnet/io/image_file.hpp>

#include "harness.hpp"

void read_untrusted(std::string_view bytes) {
    using namespace glassnet;
    exif_orientation(bytes);
    const ImageHeader header = inspect_image(bytes);
    if (header.width() * header.height() < 100'000) decode_image(bytes);
}
