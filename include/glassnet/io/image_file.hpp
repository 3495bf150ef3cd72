#pragma once

#include <climits>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "file.hpp"
#include "image_check.hpp"
#include "private_stb_image.hpp"

/// JPEG, PNG, BMP and binary PPM files, as upright RGB. Grey is repeated, alpha is dropped and 16
/// bits become 8. This is the only header that needs another library, stb_image.
namespace glassnet {

/// From the bytes of a picture file. Errors begin with `name`.
inline Image decode_image(std::string_view bytes,
                          const std::string& name = "the picture in memory") {
    return naming_errors(name, [&] {
        if (bytes.size() > INT_MAX) throw Error("a picture file may have at most 2 GB");
        const ImageHeader header = inspect_image(bytes);
        if (is_netpbm(bytes)) return to_image(view_netpbm(bytes));

        // A pixel unpacks to at most 9 bytes, and buffers grow by doubling.
        const std::uint64_t needed =
            std::uint64_t{9} * header.width() * header.height() + bytes.size();
        stb::growth_limit = 2 * needed + (1 << 20);
        // It converts a JPEG's colours with vector instructions only into four bytes a pixel.
        int width = 0, height = 0, channels_in_file = 0;
        const std::unique_ptr<stb::stbi_uc, void (*)(void*)> pixels(
            stb::stbi_load_from_memory(reinterpret_cast<const stb::stbi_uc*>(bytes.data()),
                                       static_cast<int>(bytes.size()), &width, &height,
                                       &channels_in_file, 4),
            stb::stbi_image_free);
        if (!pixels) {
            const char* reason = stb::stbi_failure_reason();
            if (reason && std::string_view(reason) == "outofmem")
                throw Error("there is not enough memory for the picture, or it is damaged");
            throw Error(std::string("the picture is damaged or of an unusual kind (") +
                        (reason ? reason : "unknown") +
                        "); copy it again, or save it as an ordinary JPEG or PNG");
        }
        return upright(ImageView(pixels.get(), width, height, PixelFormat::rgba),
                       header.orientation);
    });
}

inline Image read_image(const std::filesystem::path& path) {
    return decode_image(read_file(path), to_utf8(path));
}

}  // namespace glassnet
