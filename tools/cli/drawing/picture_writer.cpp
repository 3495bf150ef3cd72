#include "picture_writer.hpp"

#include <zlib.h>

#include <cstdlib>

namespace {

/// zlib's quickest level, in place of stb's own compressor, which is slower and packs less tightly.
unsigned char* deflate_for_stb(unsigned char* bytes, int count, int* packed_count, int /*level*/) {
    uLongf size = compressBound(count);
    auto* packed = static_cast<unsigned char*>(std::malloc(size));
    if (!packed || compress2(packed, &size, bytes, count, Z_BEST_SPEED) != Z_OK) {
        std::free(packed);
        return nullptr;
    }
    *packed_count = static_cast<int>(size);
    return packed;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS deflate_for_stb
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

#include <glassnet/io/file.hpp>
#include <glassnet/io/picture_files.hpp>

namespace glassnet::cli {
namespace {

void append_encoded(void* bytes, void* more, int size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), size);
}

}  // namespace

std::string encode_png(const Image& image) {
    // Each row as its difference from the one above: on photos, trying all five filters gains
    // little.
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 2;
    std::string bytes;
    if (stbi_write_png_to_func(append_encoded, &bytes, image.width, image.height, 3,
                               image.pixels.data(), 0) == 0) {
        throw Error("there is not enough memory to make a PNG of this picture");
    }
    return bytes;
}

std::string encode_jpeg(const Image& image, int quality) {
    std::string bytes;
    if (image.width > 65535 || image.height > 65535 ||
        stbi_write_jpg_to_func(append_encoded, &bytes, image.width, image.height, 3,
                               image.pixels.data(), quality) == 0) {
        throw Error("a JPEG must have from 1 to 65,535 pixels on each side");
    }
    return bytes;
}

bool has_jpeg_name(const std::filesystem::path& path) {
    const std::string extension = lower_case(to_utf8(path.extension()));
    return extension == ".jpg" || extension == ".jpeg";
}

void write_picture(const std::filesystem::path& path, const Image& image) {
    write_file(path, has_jpeg_name(path) ? encode_jpeg(image) : encode_png(image),
               Writing::by_product);
}

}  // namespace glassnet::cli
