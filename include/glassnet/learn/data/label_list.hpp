#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "../monitor.hpp"
#include "labelled_pictures.hpp"
#include "list_rows.hpp"
#include "listed_files.hpp"

/// A list of files and their labels, as scripts, spreadsheets and hands write it:
///
///   val/0347.jpg 472          file,label
///   val/0355.jpg 260          "my cat.jpg","tabby, grey"
namespace glassnet {

namespace label_list {

/// The column that a header names as the labels', or -1.
inline int label_column(const std::vector<std::string>& header) {
    for (const char* name : {"label", "class", "labels", "class_name", "category", "target"}) {
        for (int c = 0; c < static_cast<int>(header.size()); ++c) {
            if (lower_case(header[c]) == name) return c;
        }
    }
    return -1;
}

/// With a header that names the column, rows may hold more than a file and a label.
inline std::string label_of(const std::vector<std::string>& row, int file,
                            const std::vector<std::string>& header) {
    const int named = header.size() > 2 && header.size() >= row.size() ? label_column(header) : -1;
    std::vector<std::string> candidates;
    for (int c = 0; c < static_cast<int>(row.size()); ++c) {
        if (c != file && !row[c].empty() && (named < 0 || c == named)) candidates.push_back(row[c]);
    }
    if (candidates.empty()) throw Error(row[file] + " has no label");
    if (candidates.size() == 1) return candidates[0];
    throw Error("which of " + first_few(candidates) + " is the label? Name its column \"label\" " +
                "in a header, and put quotes around a label that contains the separator");
}

/// Each file's label. Lines before the first file are taken for a title and a header.
inline std::map<std::string, std::string> parse(std::string_view text, const Monitor& monitor) {
    const std::vector<std::string_view> lines = list_rows::lines_of(text);
    const char separator = list_rows::find_separator(lines);
    std::map<std::string, std::string> labels;
    std::vector<std::string> header, titles;
    for (std::size_t n = 0; n < lines.size(); ++n) {
        naming_errors("line " + std::to_string(n + 1), [&] {
            std::vector<std::string> row = list_rows::split(lines[n], separator);
            const int file = list_rows::file_column(row);
            if (row.empty() || row == header || lines[n].starts_with("# ")) return;
            if (file < 0 && labels.empty()) {
                if (label_column(row) < 0) titles.emplace_back(lines[n].substr(0, 80));
                header = row;
                return;
            }
            if (file < 0) throw Error("expected a picture's file name and a label, as above it");
            std::replace(row[file].begin(), row[file].end(), '\\', '/');
            const std::string label = label_of(row, file, header);
            if (labels.emplace(row[file], label).first->second == label) return;
            throw Error(row[file] + " is labelled both " + labels[row[file]] + " and " + label);
        });
    }
    if (!titles.empty() && !labels.empty()) monitor.note("taken as a header: " + first_few(titles));
    return labels;
}

}  // namespace label_list

/// The classes are the labels as written, be they names or numbers. The order of the lines does
/// not matter. The result may be empty.
inline LabelledPictures read_label_list(const std::filesystem::path& list,
                                        const Monitor& monitor = {}) {
    LabelledPictures data{to_utf8(list), {}, {}};
    const std::map<std::string, std::string> labels = naming_errors(
        data.source, [&] { return label_list::parse(read_file(list, 500'000'000), monitor); });

    std::map<std::string, int> index;
    for (const auto& [file, label] : labels) {
        if (index.emplace(label, 0).second) data.classes.push_back(label);
    }
    sort_naturally(data.classes, [](const std::string& name) { return name; });
    for (int c = 0; c < data.class_count(); ++c) index[data.classes[c]] = c;

    for (const auto& [file, label] : labels) {
        data.examples.push_back({{}, file, index[label]});
    }
    sort_naturally(data.examples, [](const Example& example) { return example.name; });
    listed_files::locate(data.examples, list, monitor);
    return data;
}

}  // namespace glassnet
