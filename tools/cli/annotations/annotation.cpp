#include "annotation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <glassnet/io/labels.hpp>

namespace glassnet::cli {

void Annotation::add(std::string_view name, const Truth& truth) {
    name = without_blanks(label_lines::trimmed(name));
    if (!is_utf8(name)) throw Error("a class name is not UTF-8; save the file as UTF-8");
    if (name.size() > 1000) throw Error("a class name is over 1,000 bytes long");
    if (boxes.size() == most_boxes_in_picture) throw Error("a picture has over 10,000 boxes");
    if (name.empty()) return lose("a box has no class name");
    boxes.push_back({std::string(name), truth});
}

void Annotation::lose(const std::string& why) {
    if (lost.size() == most_boxes_in_picture) throw Error("a picture has over 10,000 bad boxes");
    lost.push_back(why + "; left it out");
}

std::optional<double> number_in(std::string_view text) {
    std::string digits(label_lines::trimmed(text));
    if (digits.find_first_not_of("0123456789+-.,eE") != std::string::npos) return std::nullopt;
    std::replace(digits.begin(), digits.end(), ',', '.');
    char* end = nullptr;
    const double value = std::strtod(digits.c_str(), &end);
    if (digits.empty() || *end != '\0' || !(std::abs(value) < 1e15)) return std::nullopt;
    return value;
}

Box bounds_of(const std::vector<double>& points) {
    double left = points.at(0), right = left, top = points.at(1), bottom = top;
    for (std::size_t i = 0; i + 1 < points.size(); i += 2) {
        left = std::min(left, points[i]);
        right = std::max(right, points[i]);
        top = std::min(top, points[i + 1]);
        bottom = std::max(bottom, points[i + 1]);
    }
    return Box::from_corners(left, top, right, bottom);
}

}  // namespace glassnet::cli
