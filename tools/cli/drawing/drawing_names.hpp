#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace glassnet::cli {

using DrawingNames = std::map<std::filesystem::path, std::filesystem::path>;

/// Where in `folder` each picture's drawing goes: cat.jpg gives cat.detected.jpg, and any picture
/// that is no JPEG gives a PNG. A name that another drawing or any of the pictures has gets a
/// number, as in cat-2.detected.jpg. Names that differ only in case count as one.
DrawingNames drawing_names(const std::vector<std::filesystem::path>& pictures,
                           const std::filesystem::path& folder);

/// For example "frame-000012.detected.jpg".
std::string frame_drawing_name(std::int64_t number);

/// Whether the file is named as the two functions above name a drawing.
inline bool is_drawing(const std::filesystem::path& file) {
    return file.stem().extension() == ".detected";
}

}  // namespace glassnet::cli
