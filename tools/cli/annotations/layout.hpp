#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace glassnet::cli {

enum class BoxFormat { voc, coco, yolo, supervisely };

/// Such as "Pascal VOC".
std::string name_of(BoxFormat format);

/// For messages about data that was not recognised.
inline constexpr const char* detector_layouts =
    "For a detector, as a folder or an archive:\n"
    "  Pascal VOC    1.xml beside 1.jpg, or Annotations/, JPEGImages/ and ImageSets/\n"
    "  COCO          a JSON file with images, annotations and categories\n"
    "  YOLO          1.txt beside 1.jpg or under labels/, with classes.txt, obj.names or "
    "data.yaml\n"
    "  Supervisely   a project with ann/ and img/";

/// The files of a data set with boxes. All paths are absolute.
struct BoxLayout {
    BoxFormat format;
    std::filesystem::path given;  ///< The folder or file that the user named.
    std::filesystem::path root;   ///< The folder that holds it all, which may lie above that.
    std::vector<std::filesystem::path> files;        ///< All below the root.
    std::vector<std::filesystem::path> annotations;  ///< Those of `given` that may be annotations.

    /// Whether the user named the whole set, and not one part of it.
    bool is_whole() const { return given == root || std::filesystem::is_regular_file(given); }
};

/// Nothing if there are no boxes at this path: then it may be a classifier's data. Boxes in a
/// format that is not read are an error.
std::optional<BoxLayout> find_box_layout(const std::filesystem::path& path);

/// The first 4,096 bytes, of UTF-16 too if its letters are ASCII.
std::string start_of(const std::filesystem::path& file);

/// Whether `path` is `folder` or lies below it, going by their names.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace glassnet::cli
