#include "read_picture.hpp"

#include <string>

#include <glassnet/io/image_file.hpp>

namespace glassnet::cli {
namespace {

bool is_webp(std::string_view bytes) { return kind_of_file(bytes) == "a WebP picture"; }
bool is_heic(std::string_view bytes) { return kind_of_file(bytes) == "a HEIC picture"; }

/// A video, or a picture past the pixel limit, is known by its start. So a large file is refused
/// before all of it is read.
void check_start(const std::filesystem::path& file) {
    std::string start(1 << 20, '\0');
    open_file(file).read(start.data(), std::ssize(start));
    if (is_webp(start) || is_heic(start)) return;
    try {
        inspect_image(start);
    } catch (const Error& error) {
        if (std::string_view(error.what()) != cut_off) throw;
    }
}

std::string picture_bytes(const std::filesystem::path& file) {
    std::error_code unknown;
    if (std::filesystem::file_size(file, unknown) > 50'000'000 && !unknown) check_start(file);
    return read_file(file);
}

}  // namespace

Image read_picture(const std::filesystem::path& file) { return read_picture_on(1, file); }

Image read_picture_on(int threads, const std::filesystem::path& file) {
    return naming_errors(to_utf8(file), [&] {
        const std::string bytes = picture_bytes(file);
        if (is_webp(bytes)) return decode_webp(bytes);
        return is_heic(bytes) ? decode_heic(bytes, threads) : decode_image(bytes, to_utf8(file));
    });
}

ImageHeader inspect_picture(const std::filesystem::path& file) {
    return naming_errors(to_utf8(file), [&] {
        const std::string bytes = picture_bytes(file);
        if (is_webp(bytes)) return inspect_webp(bytes);
        return is_heic(bytes) ? inspect_heic(bytes) : inspect_image(bytes);
    });
}

}  // namespace glassnet::cli
