#pragma once

#include <filesystem>
#include <string_view>

#include <glassnet/io/image_header.hpp>

/// The pictures that the command reads: those of `read_image`, and WebP and HEIC.
namespace glassnet::cli {

/// Upright RGB, whatever the file is called. Errors name the file.
Image read_picture(const std::filesystem::path& file);

/// The same for a lone picture: `threads` decode the tiles of a HEIC photo side by side.
Image read_picture_on(int threads, const std::filesystem::path& file);

/// Its size and orientation, without decoding it.
ImageHeader inspect_picture(const std::filesystem::path& file);

ImageHeader inspect_webp(std::string_view bytes);
Image decode_webp(std::string_view bytes);

ImageHeader inspect_heic(std::string_view bytes);
Image decode_heic(std::string_view bytes, int threads);

}  // namespace glassnet::cli
