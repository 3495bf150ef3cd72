// HEIC, through libheif, which joins the tiles and turns the picture as its irot and imir boxes
// say. Phones repeat that turn in the EXIF data, which therefore must not be followed too.
#include <libheif/heif.h>

#include <algorithm>
#include <memory>
#include <string>

#include "lazy_library.hpp"
#include "read_picture.hpp"

#define GLASSNET_HEIF(function) GLASSNET_LAZY(libheif, heif_##function)

namespace glassnet::cli {
namespace {

struct MirrorUnsupported : Error {
    MirrorUnsupported() : Error("this libheif cannot mirror the picture; save it as a JPEG") {}
};

void expect_heif(const heif_error& error) {
    if (error.code == heif_error_Ok) return;
    const std::string why = error.message ? error.message : "";
    if (why.find("only mirror images with 8 bits") != std::string::npos) throw MirrorUnsupported();
    if (error.subcode == heif_suberror_Unsupported_codec) {
        throw Error("libheif has no decoder for this picture (" + why +
                    "); install its libde265 plugin, or save the picture as a JPEG");
    }
    throw Error("this HEIC picture is damaged or of an unusual kind (" +
                why.substr(0, why.find('\n')) + "); copy it again, or save it as a JPEG");
}

heif_context* new_heif_context() {
    static const heif_error started = GLASSNET_HEIF(init)(nullptr);
    expect_heif(started);
    return GLASSNET_HEIF(context_alloc)();
}

/// The main picture of a file, whose bytes must outlive this.
struct HeicPicture {
    std::unique_ptr<heif_context, void (*)(heif_context*)> context;
    std::unique_ptr<heif_image_handle, void (*)(const heif_image_handle*)> handle;
    ImageHeader header;

    explicit HeicPicture(std::string_view bytes)
        : context(new_heif_context(), GLASSNET_HEIF(context_free)),
          handle(nullptr, GLASSNET_HEIF(image_handle_release)) {
        expect_heif(GLASSNET_HEIF(context_read_from_memory_without_copy)(
            context.get(), bytes.data(), bytes.size(), nullptr));
        heif_image_handle* main = nullptr;
        expect_heif(GLASSNET_HEIF(context_get_primary_image_handle)(context.get(), &main));
        handle.reset(main);
        header.set_size(GLASSNET_HEIF(image_handle_get_width)(main),
                        GLASSNET_HEIF(image_handle_get_height)(main));

        // All the stored pixels are decoded, also those that a crop then drops. And a grid states
        // its size a second time, which must not be far above the one that was checked.
        const int columns = GLASSNET_HEIF(image_handle_get_ispe_width)(main),
                  rows = GLASSNET_HEIF(image_handle_get_ispe_height)(main);
        expect_image_size(columns, rows);
        GLASSNET_HEIF(context_set_maximum_image_size_limit)
        (context.get(), std::max(columns, rows) + 1024);
    }
};

Image heic_pixels(std::string_view bytes, int threads) {
    const HeicPicture file(bytes);
    GLASSNET_HEIF(context_set_max_decoding_threads)(file.context.get(), threads > 1 ? threads : 0);
    const std::unique_ptr<heif_decoding_options, void (*)(heif_decoding_options*)> options(
        GLASSNET_HEIF(decoding_options_alloc)(), GLASSNET_HEIF(decoding_options_free));
    options->convert_hdr_to_8bit = 1;

    heif_image* decoded = nullptr;
    expect_heif(GLASSNET_HEIF(decode_image)(file.handle.get(), &decoded, heif_colorspace_RGB,
                                            heif_chroma_interleaved_RGB, options.get()));
    const std::unique_ptr<heif_image, void (*)(const heif_image*)> owner(
        decoded, GLASSNET_HEIF(image_release));
    int stride = 0;
    const std::uint8_t* pixels =
        GLASSNET_HEIF(image_get_plane_readonly)(decoded, heif_channel_interleaved, &stride);
    return to_image({pixels, GLASSNET_HEIF(image_get_width)(decoded, heif_channel_interleaved),
                     GLASSNET_HEIF(image_get_height)(decoded, heif_channel_interleaved),
                     PixelFormat::rgb, stride});
}

/// Debian 12's libheif mirrors only 8-bit pictures. Mirroring is the format's last step, so the
/// box is hidden from it and carried out here. Its one byte is 1 for left to right, or else 0.
Image mirrored_heic_pixels(std::string bytes, int threads) {
    const std::size_t box = bytes.find(std::string_view("\0\0\0\x09imir", 8));
    if (box == std::string::npos) throw MirrorUnsupported();
    const bool left_to_right = big_endian(bytes, box + 8, 1) % 2 == 1;
    return upright(heic_pixels(bytes.replace(box + 4, 4, "skip"), threads), left_to_right ? 2 : 4);
}

}  // namespace

ImageHeader inspect_heic(std::string_view bytes) { return HeicPicture(bytes).header; }

Image decode_heic(std::string_view bytes, int threads) {
    try {
        return heic_pixels(bytes, threads);
    } catch (const MirrorUnsupported&) {
        return mirrored_heic_pixels(std::string(bytes), threads);
    }
}

}  // namespace glassnet::cli
