#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "file_kind.hpp"
#include "image_header.hpp"
#include "jpeg_check.hpp"

/// Finds a picture's size and orientation, and whether its file is whole, without decoding it.
namespace glassnet {

/// PNG's checksum, CRC-32.
inline std::uint32_t png_checksum(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t r = byte;
            for (int bit = 0; bit < 8; ++bit) r = r >> 1 ^ (r % 2 == 1 ? 0xEDB88320 : 0);
            remainders[byte] = r;
        }
        return remainders;
    }();
    std::uint32_t sum = 0xFFFFFFFF;
    for (const char byte : bytes)
        sum = table[(sum ^ static_cast<std::uint8_t>(byte)) & 0xFF] ^ sum >> 8;
    return ~sum;
}

/// After 8 bytes of signature come chunks: a length, a name, the body and a checksum.
inline ImageHeader inspect_png(std::string_view bytes) {
    ImageHeader header;
    for (std::uint64_t at = 8;;) {
        const std::string_view chunk = slice(bytes, at + 4, 4 + big_endian(bytes, at, 4));
        const std::string_view name = chunk.substr(0, 4), body = chunk.substr(4);
        const std::uint64_t checksum = big_endian(bytes, at + 4 + chunk.size(), 4);
        if (name == "CgBI") refuse_unsupported("a PNG in the private form of iOS apps");
        if ((at == 8) != (name == "IHDR")) refuse_damaged("PNG", "its header is misplaced");
        const bool holds_pixels = name == "IHDR" || name == "PLTE" || name == "IDAT";
        if (holds_pixels && png_checksum(chunk) != checksum)
            refuse_damaged("PNG", "a checksum is wrong");
        if (name == "IHDR") header.set_size(big_endian(body, 0, 4), big_endian(body, 4, 4));
        if (name == "eXIf") header.orientation = exif_orientation(body);
        if (name == "IEND") return header;
        at += 8 + chunk.size();
    }
}

/// Rows are padded to 4 bytes. A negative height means that the top row comes first.
inline ImageHeader inspect_bmp(std::string_view bytes) {
    const auto field = [&](int at, int count) { return little_endian(bytes, at, count); };
    const std::uint64_t compression = field(30, 4), bits = field(28, 2);
    if (field(14, 4) < 40 || (compression != 0 && compression != 3)) {
        refuse_unsupported("a compressed or OS/2 BMP");
    }
    if (bits == 0 || field(10, 4) < 14 + field(14, 4))
        refuse_damaged("BMP", "its header is impossible");
    ImageHeader header;
    header.set_size(field(18, 4), std::llabs(static_cast<std::int32_t>(field(22, 4))));
    const std::uint64_t row_bytes = (header.stored_width * bits + 31) / 32 * 4;
    slice(bytes, field(10, 4), row_bytes * header.stored_height);
    return header;
}

inline bool is_netpbm(std::string_view bytes) {
    return bytes.starts_with("P5") || bytes.starts_with("P6");
}

/// Binary PGM and PPM need no decoding: "P5" or "P6", the width, the height, 255, then the pixels.
inline ImageView view_netpbm(std::string_view bytes) {
    std::size_t at = 2;
    const auto next = [&] { return slice(bytes, at, 1)[0]; };
    const auto number = [&] {
        while (next() == '#' || next() <= ' ') at = next() == '#' ? bytes.find('\n', at) : at + 1;
        int value = 0;
        for (; '0' <= next() && next() <= '9' && value < 100'000'000; ++at)
            value = 10 * value + (next() - '0');
        if (next() > ' ') refuse_damaged("PPM or PGM", "its header is not three numbers");
        return value;
    };
    const int width = number(), height = number();
    if (number() != 255) refuse_unsupported("a PPM or PGM whose white is not 255");
    expect_image_size(width, height);
    const bool grey = bytes[1] == '5';
    const std::string_view pixels =
        slice(bytes, at + 1, std::uint64_t{grey ? 1U : 3U} * width * height);
    return {reinterpret_cast<const std::uint8_t*>(pixels.data()), width, height,
            grey ? PixelFormat::grey : PixelFormat::rgb};
}

/// Goes by the bytes, not by the file's name. Throws for all but a whole picture that we can read.
inline ImageHeader inspect_image(std::string_view bytes) {
    expect_real_file(bytes);
    if (bytes.starts_with("\xFF\xD8")) return JpegCheck::inspect(bytes);
    if (bytes.starts_with("\x89PNG")) return inspect_png(bytes);
    if (bytes.starts_with("BM")) return inspect_bmp(bytes);
    if (is_netpbm(bytes)) {
        const ImageView view = view_netpbm(bytes);
        return {view.width, view.height};
    }
    const std::string kind = kind_of_file(bytes);
    if (kind == "a WebP picture" || kind == "a HEIC picture") {
        throw Error("this is " + kind +
                    ", which the glassnet command reads but the headers do not; save it as an "
                    "ordinary JPEG or PNG");
    }
    if (kind.ends_with("picture")) refuse_unsupported(kind);
    if (kind == "a video") {
        throw Error(
            "this is a video; save frames of it as JPEG or PNG with ffmpeg, or to detect, run\n"
            "ffmpeg -i VIDEO -f image2pipe -c:v ppm - | glassnet detect -");
    }
    throw Error("this is " + (kind.empty() ? "" : kind + ", ") +
                "not a picture that glassnet reads; "
                "give a JPEG, PNG, BMP or PPM file");
}

}  // namespace glassnet
