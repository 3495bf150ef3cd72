#include "label_map.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include <glassnet/io/labels.hpp>

namespace glassnet::cli::tensorflow {
namespace {

/// The words, braces and quoted texts of protobuf's text format. Colons and commas mean nothing.
class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(without_byte_order_mark(text)) {}

    /// Empty at the end. A quoted text keeps its quotes.
    std::string_view next() {
        for (drop(rest_.find_first_not_of(spaces)); rest_.starts_with('#');) {
            drop(rest_.find_first_of("\r\n"));
            drop(rest_.find_first_not_of(spaces));
        }
        if (rest_.empty()) return {};
        if (rest_[0] != '"' && rest_[0] != '\'') {
            return drop((std::max<std::size_t>)(1, rest_.find_first_of(" \t\r\n:,;{}#\"'")));
        }
        std::size_t end = 1;
        while (end < rest_.size() && rest_[end] != rest_[0]) end += rest_[end] == '\\' ? 2 : 1;
        return drop(end + 1);
    }

private:
    static constexpr std::string_view spaces = " \t\r\n:,;";

    std::string_view drop(std::size_t count) {
        const std::string_view front = rest_.substr(0, count);
        rest_.remove_prefix(front.size());
        return front;
    }

    std::string_view rest_;
};

/// Protobuf writes each byte beyond ASCII as a backslash and three octal digits.
std::string unescaped(std::string_view quoted) {
    if (quoted.size() < 2 || quoted.front() != quoted.back() || quoted.find_first_of("\"'") != 0) {
        throw Error("a name needs quotes around it: " + std::string(quoted.substr(0, 40)));
    }
    std::string text;
    for (const char *c = &quoted[1], *end = &quoted.back(); c < end;) {
        const bool escaped = *c == '\\' && c + 1 < end;
        if (escaped) ++c;
        unsigned byte = static_cast<unsigned char>(*c);
        const std::ptrdiff_t digits = escaped ? (std::min<std::ptrdiff_t>)(3, end - c) : 0;
        c = (std::max)(c + 1, std::from_chars(c, c + digits, byte, 8).ptr);
        text += static_cast<char>(byte);
    }
    if (!is_utf8(text)) throw Error("a name is not UTF-8; save the label map as UTF-8");
    return text;
}

/// An item's own fields, up to its closing brace. Those of its keypoints are passed over.
std::map<std::string_view, std::string_view> read_item(Tokens& tokens) {
    std::map<std::string_view, std::string_view> fields;
    std::string_view previous;
    for (int depth = 1; depth > 0;) {
        const std::string_view token = tokens.next();
        if (token.empty()) throw Error("an item has no closing brace");
        depth += token == "{" ? 1 : token == "}" ? -1 : 0;
        const bool wanted = previous == "id" || previous == "name" || previous == "display_name";
        if (depth == 1 && wanted) fields[previous] = token;
        previous = token;
    }
    return fields;
}

}  // namespace

bool is_label_map(std::string_view text) {
    Tokens tokens(text);
    return tokens.next() == "item" && tokens.next() == "{";
}

std::vector<std::string> parse_label_map(std::string_view text) {
    std::vector<std::string> labels;
    Tokens tokens(text);
    for (std::string_view word = tokens.next(); !word.empty(); word = tokens.next()) {
        if (word != "item" || tokens.next() != "{") throw Error("\"item {\" is missing");
        auto fields = read_item(tokens);
        const std::string digits(fields["id"]);
        int id = -1;
        const char* end = digits.data() + digits.size();
        if (std::from_chars(digits.data(), end, id).ptr != end || id < 0 || id > 100'000) {
            throw Error("each item needs an id from 0 to 100,000");
        }
        if (id == 0) {
            if (unescaped(fields["name"]) == "background") continue;
            throw Error("id 0 belongs to the background; the classes count from 1");
        }
        labels.resize((std::max<std::size_t>)(labels.size(), id));
        if (!labels[id - 1].empty()) throw Error("id " + std::to_string(id) + " comes twice");
        labels[id - 1] =
            unescaped(fields[fields.contains("display_name") ? "display_name" : "name"]);
    }
    if (labels.empty()) throw Error("the label map names no class");
    return labels;
}

}  // namespace glassnet::cli::tensorflow
