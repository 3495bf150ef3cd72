#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "file.hpp"
#include "file_kind.hpp"
#include "json.hpp"
#include "text.hpp"

namespace glassnet {

inline std::vector<std::string> labels_from_json(const Json& list) {
    std::vector<std::string> labels;
    for (const Json& label : list.array()) labels.push_back(label.string());
    return labels;
}

namespace label_lines {

inline std::string_view trimmed(std::string_view text, std::string_view spaces = " \t\r\n") {
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

/// A spreadsheet puts quotes around a name with a comma in it, and doubles those inside.
inline std::string unquoted(std::string_view line) {
    if (line.size() < 2 || line.front() != '"' || line.back() != '"') return std::string(line);
    std::string name;
    for (std::size_t i = 1; i + 1 < line.size(); i += line.substr(i, 2) == "\"\"" ? 2 : 1)
        name += line[i];
    return name;
}

/// A line's one value, without the empty columns that a spreadsheet writes after it.
inline std::string_view without_empty_columns(std::string_view line) {
    return without_blanks(trimmed(line.substr(0, line.find_last_not_of(" \t,;") + 1)));
}

/// Takes the first word off every line, if all begin with their index or with a WordNet id.
inline void drop_numbering(std::vector<std::string>& lines) {
    constexpr std::string_view separators = " \t:,;";
    std::vector<std::string> names;
    for (const std::string_view line : lines) {
        const std::string_view word = line.substr(0, line.find_first_of(separators));
        const bool wordnet =
            word.size() == 9 && word[0] == 'n' && trimmed(word, "0123456789") == "n";
        const std::size_t name = line.find_first_not_of(separators, word.size());
        if (name == std::string_view::npos || !(wordnet || word == std::to_string(names.size())))
            return;
        names.push_back(unquoted(line.substr(name)));
    }
    lines = names;
}

}  // namespace label_lines

/// Class names in order: one a line, or a JSON list. Blank lines are passed over.
inline std::vector<std::string> parse_labels(std::string_view text) {
    using namespace label_lines;
    expect_utf8(text);
    text = trimmed(without_byte_order_mark(text));
    if (text.starts_with('{'))
        throw Error("this is a JSON object; give the class names one a line");
    std::vector<std::string> labels;
    if (text.starts_with('[') && trimmed(text.substr(1)).starts_with('"')) {
        return labels_from_json(parse_json(text));
    }
    std::string_view rest = text;
    const std::string_view first = take_line(rest);
    // Otherwise a separator is part of a name, as a class of characters may be ";".
    const bool has_columns = first.size() > 1 && without_empty_columns(first) != first;
    while (!text.empty()) {
        std::string_view line = without_blanks(trimmed(take_line(text)));
        if (has_columns) line = without_empty_columns(line);
        if (line.empty()) continue;
        if (labels.size() == 1'000'000) throw Error("there are more than 1,000,000 class names");
        labels.emplace_back(without_blanks(unquoted(line)));
    }
    if (labels.empty()) throw Error("there are no class names in it; write one a line");
    drop_numbering(labels);
    return labels;
}

inline std::vector<std::string> read_labels(const std::filesystem::path& path) {
    return naming_errors(to_utf8(path), [&] {
        const std::string text = read_file(path, 20'000'000);
        if (!text.empty()) expect_real_file(text);
        return parse_labels(text);
    });
}

}  // namespace glassnet
