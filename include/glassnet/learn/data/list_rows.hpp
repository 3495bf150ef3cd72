#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../../io/labels.hpp"
#include "../../io/picture_files.hpp"

/// Cuts a list of pictures into lines and columns. The separator is whichever of tab, comma,
/// semicolon and space sets a picture's file name apart.
namespace glassnet::list_rows {

using label_lines::trimmed;
using label_lines::unquoted;

inline constexpr std::size_t longest_line = 10'000;

/// Blank lines keep their places.
inline std::vector<std::string_view> lines_of(std::string_view text) {
    for (const char end : {'\n', '\r'}) {
        if (std::count(text.begin(), text.end(), end) > 20'000'000)
            throw Error("the list has over 20,000,000 lines");
    }
    expect_utf8(text);
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(take_line(text));
        if (lines.back().size() > longest_line) {
            throw Error("line " + std::to_string(lines.size()) + " is over 10,000 bytes long");
        }
    }
    return lines;
}

/// Whether the text ends in a picture's extension, or in that and a quote.
inline bool names_picture(std::string_view text) {
    if (text.ends_with('"')) text.remove_suffix(1);
    const std::size_t dot = text.rfind('.');
    return dot != std::string_view::npos && is_picture_extension(std::string(text.substr(dot)));
}

/// The first column that names a picture, or -1.
inline int file_column(const std::vector<std::string>& row) {
    const auto found = std::find_if(row.begin(), row.end(), names_picture);
    return found == row.end() ? -1 : static_cast<int>(found - row.begin());
}

/// Both a file name and a label may contain spaces, so the cut is made after the extension. If the
/// file comes last, it is made at the first space.
inline std::size_t separating_space(std::string_view line) {
    for (std::size_t at = 0, word = 0; at < line.size(); ++at) {
        if (line[at] != ' ' && line[at] != '\t') continue;
        if (names_picture(line.substr(word, at - word))) return at;
        word = at + 1;
    }
    return line.find_first_of(" \t");
}

/// The columns, without quotes, spaces around them or empty ones at the end.
inline std::vector<std::string> split(std::string_view line, char separator) {
    const std::size_t space = separator == ' ' ? separating_space(line) : std::string_view::npos;
    const auto bare = [](std::string_view cell) { return without_blanks(trimmed(cell)); };
    std::vector<std::string> row;
    bool in_quotes = false, began_with_quote = false, begun = false;
    for (std::size_t at = 0, start = 0; at <= line.size(); ++at) {
        const bool cuts = separator == ' '
                              ? at == space
                              : at < line.size() && line[at] == separator && !in_quotes;
        if (cuts || at == line.size()) {
            row.emplace_back(bare(unquoted(bare(line.substr(start, at - start)))));
            start = at + 1;
            begun = began_with_quote = false;
        } else if (line[at] != ' ') {
            if (!begun) began_with_quote = line[at] == '"';
            if (began_with_quote && line[at] == '"') in_quotes = !in_quotes;
            begun = true;
        }
    }
    while (!row.empty() && row.back().empty()) row.pop_back();
    return row;
}

/// The separator under which the most of the first lines hold a file and something else.
inline char find_separator(const std::vector<std::string_view>& lines) {
    char best = ' ';
    int most = 0;
    for (const char separator : {'\t', ',', ';', ' '}) {
        int fitting = 0;
        for (std::size_t n = 0; n < lines.size() && n < 1000; ++n) {
            const std::vector<std::string> row = split(lines[n], separator);
            if (row.size() >= 2 && file_column(row) >= 0) ++fitting;
        }
        if (fitting <= most) continue;
        best = separator;
        most = fitting;
    }
    return best;
}

}  // namespace glassnet::list_rows
