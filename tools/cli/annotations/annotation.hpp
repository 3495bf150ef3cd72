#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glassnet/detect/detection.hpp>

/// From the text of an annotation file to boxes. Nothing here touches the disk. A file that cannot
/// be understood gives an `Error`; a single box that cannot is put under `lost`.
namespace glassnet::cli {

inline constexpr std::size_t most_annotation_bytes = 20'000'000;  // for one picture
inline constexpr std::size_t most_boxes_in_picture = 10'000;
inline constexpr std::size_t most_box_classes = 2'000;
inline constexpr int deepest_annotation = 32;  // in JSON and XML

struct NamedBox {
    std::string name;
    Truth truth;  ///< Without an id yet.
};

/// What a file says about one picture.
struct Annotation {
    std::string picture = {};      ///< Its file, as written there, if it is.
    double width = 0, height = 0;  ///< As in `BoxedExample`.
    std::vector<NamedBox> boxes = {};
    std::vector<std::string> lost = {};  ///< Why each of the other boxes was left out.

    /// Trims the name, and keeps to the limits.
    void add(std::string_view name, const Truth& truth);
    void lose(const std::string& why);
};

/// The whole text as a finite number, with a decimal point or comma.
std::optional<double> number_in(std::string_view text);

/// The smallest box around the points x, y, x, y...
Box bounds_of(const std::vector<double>& points);

Annotation parse_voc(std::string_view xml);
Annotation parse_supervisely(std::string_view json);

struct CocoFile {
    std::vector<std::string> classes;  ///< By rising category id.
    std::vector<Annotation> pictures;  ///< By rising image id, as COCO's own evaluation takes them.
    std::vector<std::string> doubts;
};

CocoFile parse_coco(std::string_view json);

/// YOLO's data.yaml, or what stands in for it.
struct YoloSettings {
    std::vector<std::string> names;  ///< If there are none, classes are named by their numbers.
    bool has_keypoints = false;      ///< Then a long row is a box and points, and no polygon.
    std::vector<std::string> train = {}, validation = {}, test = {};  ///< Folders or lists.
};

YoloSettings parse_yolo_yaml(std::string_view yaml);
Annotation parse_yolo(std::string_view rows, const YoloSettings& settings);

/// Whether any of the first lines is five or more numbers, and at most one word.
bool has_yolo_rows(std::string_view start);

}  // namespace glassnet::cli
