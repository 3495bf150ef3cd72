// WebP, through libwebp. Of an animation, the first frame is read.
#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "lazy_library.hpp"
#include "read_picture.hpp"

namespace glassnet::cli {
namespace {

/// The parts of a file, whose bytes must outlive this.
struct WebpParts {
    ImageHeader header;
    WebPIterator frame{};

    explicit WebpParts(std::string_view bytes)
        : demuxer_(nullptr, GLASSNET_LAZY(libwebpdemux, WebPDemuxDelete)) {
        slice(bytes, 8, little_endian(bytes, 4, 4));  // the length that the file states
        const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
        demuxer_.reset(GLASSNET_LAZY(libwebpdemux, WebPDemuxInternal)(&data, 0, nullptr,
                                                                      WEBP_DEMUX_ABI_VERSION));
        const WebPDemuxer* parts = demuxer_.get();
        if (!parts || GLASSNET_LAZY(libwebpdemux, WebPDemuxGetFrame)(parts, 1, &frame) == 0) {
            refuse_damaged("WebP", "it holds no whole picture");
        }
        const auto feature = GLASSNET_LAZY(libwebpdemux, WebPDemuxGetI);
        header.set_size(feature(parts, WEBP_FF_CANVAS_WIDTH),
                        feature(parts, WEBP_FF_CANVAS_HEIGHT));
        WebPChunkIterator exif{};
        if (GLASSNET_LAZY(libwebpdemux, WebPDemuxGetChunk)(parts, "EXIF", 1, &exif) != 0) {
            header.orientation = exif_orientation(
                {reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size});
        }
    }

private:
    std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> demuxer_;
};

}  // namespace

ImageHeader inspect_webp(std::string_view bytes) { return WebpParts(bytes).header; }

Image decode_webp(std::string_view bytes) {
    const WebpParts file(bytes);
    const WebPIterator& frame = file.frame;  // libwebp has checked that it lies on the canvas
    Image canvas(file.header.stored_width, file.header.stored_height);
    std::uint8_t* corner = &canvas(frame.y_offset, frame.x_offset, 0);
    const std::size_t room = canvas.pixels.size() - (corner - canvas.pixels.data());
    if (!GLASSNET_LAZY(libwebp, WebPDecodeRGBInto)(frame.fragment.bytes, frame.fragment.size,
                                                   corner, room, 3 * canvas.width)) {
        refuse_damaged("WebP", "its pixels cannot be decoded");
    }
    if (file.header.orientation == 1) return canvas;
    return upright(canvas, file.header.orientation);
}

}  // namespace glassnet::cli
