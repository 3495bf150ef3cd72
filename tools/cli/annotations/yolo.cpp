// YOLO: a text file for each picture, with a row for each object, in fractions of the picture.
//
//   class centre_x centre_y width height [score]      or      class x y x y x y...
#include <algorithm>
#include <cmath>

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <glassnet/learn/data/list_rows.hpp>

#include "annotation.hpp"

namespace glassnet::cli {
namespace {

/// Empty unless the whole row is numbers. Commas separate them only if nothing else does.
std::vector<double> yolo_numbers(std::string_view row) {
    std::vector<std::string> words;
    if (row.find_first_of(" \t;") == std::string_view::npos) {
        words = list_rows::split(row, ',');  // in quotes, a comma is a decimal one
        row = {};
    }
    while (!row.empty()) {
        const std::string_view word = row.substr(0, row.find_first_of(" \t;"));
        words.emplace_back(label_lines::trimmed(word, ",\""));
        row = label_lines::trimmed(row.substr(word.size()), " \t,;");
    }
    std::vector<double> numbers;
    for (const std::string& word : words) {
        const std::optional<double> number = number_in(word);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

/// The next row, without its remark and its empty columns.
std::string_view take_yolo_row(std::string_view& rows) {
    const std::string_view line = take_line(rows);
    return label_lines::trimmed(line.substr(0, line.find('#')), " \t,;");
}

void add_yolo_row(Annotation& annotation, std::vector<double> row, const YoloSettings& settings,
                  const std::string& line) {
    const bool is_polygon = row.size() > 6 && !settings.has_keypoints;
    if (row.size() < 5 || (is_polygon && row.size() % 2 == 0)) {
        throw Error(line + "expected a class number, then centre x, centre y, width and height");
    }
    const double id = row[0];
    if (id < 0 || id != std::floor(id)) throw Error(line + "a class is a whole number, from 0");
    row.erase(row.begin());
    if (!is_polygon) row.resize(4);
    if (std::any_of(row.begin(), row.end(), [](double v) { return v < -0.01 || v > 1.01; })) {
        throw Error(line + "places and sizes must be fractions of the picture, from 0 to 1");
    }

    const auto index = static_cast<std::size_t>(id);
    if (!settings.names.empty() &&
        (index >= settings.names.size() || settings.names[index].empty())) {
        return annotation.lose(line + "class " + std::to_string(index) +
                               " is not in the list of names, " + "which goes from 0 to " +
                               std::to_string(settings.names.size() - 1));
    }
    annotation.add(
        settings.names.empty() ? std::to_string(index) : settings.names[index],
        {.box = is_polygon ? bounds_of(row) : Box::from_centre(row[0], row[1], row[2], row[3])});
}

/// An alias can repeat a long string any number of times.
std::string yaml_name(const YAML::Node& node) {
    auto name = node.as<std::string>();
    if (name.size() > 1000) throw Error("a name is over 1,000 bytes long");
    return name;
}

/// One string, or a list of them.
std::vector<std::string> yaml_strings(const YAML::Node& node) {
    if (!node || node.IsNull()) return {};
    if (node.IsScalar()) return {yaml_name(node)};
    if (node.size() > most_box_classes) throw Error("a list has over 2,000 entries");
    std::vector<std::string> strings;
    for (const YAML::Node& item : node) strings.push_back(yaml_name(item));
    return strings;
}

std::vector<std::string> yaml_names(const YAML::Node& node) {
    if (!node || !node.IsMap()) return yaml_strings(node);
    std::vector<std::string> names;
    for (const auto& entry : node) {
        const auto index = YAML::Node(yaml_name(entry.first)).as<std::size_t>();
        if (index >= most_box_classes) throw Error("class numbers must be below 2,000");
        names.resize(std::max(names.size(), index + 1));
        names[index] = yaml_name(entry.second);
    }
    return names;
}

}  // namespace

Annotation parse_yolo(std::string_view rows, const YoloSettings& settings) {
    expect_utf8(rows);
    Annotation annotation{.width = 1, .height = 1};
    for (int number = 1; !rows.empty(); ++number) {
        const std::string_view row = take_yolo_row(rows);
        if (row.empty() || row.starts_with("sep=")) continue;  // Excel's note of its separator
        add_yolo_row(annotation, yolo_numbers(row), settings,
                     "line " + std::to_string(number) + ": ");
    }
    return annotation;
}

bool has_yolo_rows(std::string_view start) {
    for (int tries = 5; tries > 0 && !start.empty();) {
        const std::string_view row = take_yolo_row(start);
        // With a word at its end it is still meant as a row, and will be named as a faulty one.
        const std::string_view shorter = row.substr(0, row.find_last_of(" \t,;"));
        if (yolo_numbers(row).size() >= 5 || yolo_numbers(shorter).size() >= 5) return true;
        if (!row.empty()) --tries;
    }
    return false;
}

YoloSettings parse_yolo_yaml(std::string_view yaml) {
    try {
        const YAML::Node root = YAML::Load(std::string(yaml));
        if (!root.IsMap()) return {};
        const std::vector<std::string> names = yaml_names(root["names"]);
        if (!std::all_of(names.begin(), names.end(), is_utf8)) {
            throw Error("a class name is not UTF-8; save the file as UTF-8");
        }
        return {names, root["kpt_shape"].IsDefined(), yaml_strings(root["train"]),
                yaml_strings(root["val"] ? root["val"] : root["valid"]),
                yaml_strings(root["test"])};
    } catch (const YAML::DeepRecursion&) {
        throw Error("the YAML is nested too deep");
    } catch (const YAML::Exception& error) {
        const bool has_tabs = yaml.find("\n\t") != std::string_view::npos;
        const bool has_backslashes = yaml.find('\\') != std::string_view::npos;
        throw Error(
            "the YAML is broken at line " + std::to_string(error.mark.line + 1) + " (" + error.msg +
            ")" + (has_tabs ? "; indent with spaces, not tabs" : "") +
            (has_backslashes ? "; put no double quotes around a path with backslashes" : ""));
    }
}

}  // namespace glassnet::cli
