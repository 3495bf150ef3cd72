#pragma once

#include <cstdint>
#include <string>

#include "../vision/image.hpp"
#include "exif.hpp"

namespace glassnet {

/// What a picture file says about itself.
struct ImageHeader {
    int stored_width = 0;
    int stored_height = 0;
    int orientation = 1;  ///< EXIF's, from 1 to 8.

    /// The size of the upright picture.
    int width() const { return swaps_axes(orientation) ? stored_height : stored_width; }
    int height() const { return swaps_axes(orientation) ? stored_width : stored_height; }

    void set_size(std::uint64_t columns, std::uint64_t rows) {
        expect_image_size(static_cast<std::int64_t>(columns), static_cast<std::int64_t>(rows));
        stored_width = static_cast<int>(columns);
        stored_height = static_cast<int>(rows);
    }
};

[[noreturn]] inline void refuse_damaged(const std::string& format, const std::string& why) {
    throw Error("this " + format + " file is damaged (" + why + "); download or copy it again");
}

[[noreturn]] inline void refuse_unsupported(const std::string& kind) {
    throw Error("this is " + kind +
                ", which glassnet does not read; save it as an ordinary JPEG or PNG");
}

}  // namespace glassnet
