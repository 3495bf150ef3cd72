// Supervisely: DATASET/ann/NAME.json describes DATASET/img/NAME.
#include "loose_json.hpp"

namespace glassnet::cli {

Annotation parse_supervisely(std::string_view json) {
    using namespace loose_json;
    Annotation annotation;
    const Value rest = parse_lists(json, [&](const std::string& list, const Value& object) {
        if (list != "objects") return;
        const std::string shape = text(field(object, "geometryType"));
        const std::vector<double> points = numbers(field(field(object, "points"), "exterior"));
        if (points.size() < 4 || !(shape.empty() || shape == "rectangle" || shape == "polygon")) {
            return annotation.lose("an object is neither a rectangle nor a polygon");
        }
        Box box = bounds_of(points);
        if (!box.empty()) box = {box.x, box.y, box.w + 1, box.h + 1};  // both ends belong to it
        annotation.add(text(field(object, "classTitle")), {.box = box});
    });
    if (!field(rest, "objects").is_array()) throw Error("it has no list of \"objects\"");
    annotation.width = number(field(field(rest, "size"), "width")).value_or(0);
    annotation.height = number(field(field(rest, "size"), "height")).value_or(0);
    return annotation;
}

}  // namespace glassnet::cli
