#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "../core/error.hpp"

/// Tells what a file is from its first bytes, whatever its name claims, so that an error can say.
namespace glassnet {

/// Such as "a WebP picture". Empty if the bytes are nothing that we know.
inline std::string kind_of_file(std::string_view start) {
    using namespace std::string_view_literals;
    struct Signature {
        std::size_t offset;
        std::string_view bytes;
        const char* kind;
    };
    static constexpr Signature signatures[] = {
        // NOLINT(modernize-avoid-c-arrays)
        {0, "\xFF\xD8\xFF", "a JPEG picture"},
        {0, "\x89PNG", "a PNG picture"},
        {0, "GIF8", "a GIF picture"},
        {8, "WEBP", "a WebP picture"},
        {4, "ftyphei", "a HEIC picture"},
        {4, "ftypmif1", "a HEIC picture"},
        {4, "ftypavi", "an AVIF picture"},
        {4, "ftypcrx", "a camera's raw picture"},
        {0, "II*\0"sv, "a TIFF or camera raw picture"},
        {0, "MM\0*"sv, "a TIFF or camera raw picture"},
        {4, "jP  ", "a JPEG 2000 picture"},
        {4, "JXL ", "a JPEG XL picture"},
        {0, "\xFF\x0A", "a JPEG XL picture"},
        {0, "8BPS", "a Photoshop picture"},
        {0, "<svg", "an SVG picture"},
        {4, "ftyp", "a video"},
        {8, "AVI ", "a video"},
        {0, "\x1A\x45\xDF\xA3", "a video"},
        {0, "%PDF", "a PDF document"},
        {0, "<?xml", "an XML document"},
        {0, "<!DOCTYPE", "a web page"},
        {0, "<!doctype", "a web page"},
        {0, "<html", "a web page"},
        {0, "PK\x03\x04", "a zip archive or a PyTorch checkpoint"},
        {0, "\x80\x02\x8A\x0A", "a PyTorch checkpoint"},
        {0, "\x1F\x8B", "a gzip archive"},
        {0, "\x89HDF", "a Keras (HDF5) file"},
        {4, "TFL3", "a TensorFlow Lite model"},
        {8, "{\"", "a safetensors file"},
        {0, "\0\x05\x16\x07"sv, "macOS's notes on another file"},
    };
    for (const Signature& signature : signatures) {
        const std::string_view there = start.substr((std::min)(signature.offset, start.size()));
        if (there.starts_with(signature.bytes)) return signature.kind;
    }
    return "";
}

/// Refuses what a download or a clone can leave in the place of any file.
inline void expect_real_file(std::string_view start) {
    if (start.empty()) throw Error("the file is empty; download or copy it again");
    if (start.starts_with("version https://git-lfs")) {
        throw Error(
            "this is a Git LFS pointer, not the file itself; run `git lfs pull` in its "
            "repository, or download the file directly");
    }
    if (kind_of_file(start) == "a web page") {
        throw Error(
            "this is a web page, not the file that it shows; download the file itself, "
            "from its 'raw' or 'download' link");
    }
}

}  // namespace glassnet
