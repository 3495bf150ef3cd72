#pragma once

#include <filesystem>
#include <string>

#include <glassnet/vision/image.hpp>

namespace glassnet::cli {

/// The bytes of a picture file.
std::string encode_png(const Image& image);
std::string encode_jpeg(const Image& image, int quality = 92);

/// Whether the name ends in .jpg or .jpeg, in any case.
bool has_jpeg_name(const std::filesystem::path& path);

/// Writes a JPEG if the name says so, and otherwise a PNG; all of it or nothing.
void write_picture(const std::filesystem::path& path, const Image& image);

}  // namespace glassnet::cli
