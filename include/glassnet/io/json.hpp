#pragma once

#include <charconv>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "json_value.hpp"

namespace glassnet {

/// A strict reader of RFC 8259, with one function for each rule of the grammar. It also refuses a
/// name that comes twice in one object.
class JsonParser {
public:
    static constexpr int max_depth = 32, max_values = 1'000'000;

    explicit JsonParser(std::string_view json) : rest_(json), size_(json.size()) {}

    Json document() {
        expect(is_utf8(rest_), "the text is not UTF-8");
        Json whole = value(1);
        expect(rest_.empty(), "there is more after the end");
        return whole;
    }

private:
    // NOLINTBEGIN(misc-no-recursion): at most `max_depth` deep
    Json value(int depth) {
        expect(depth <= max_depth, "it is nested more than 32 deep");
        expect(++values_ <= max_values, "it holds more than 1,000,000 values");
        skip_spaces();
        Json found;
        const std::string_view start = rest_;
        if (take("{")) {
            found = members(depth);
        } else if (take("[")) {
            found = items(depth);
        } else if (rest_.starts_with('"')) {
            found.kind = Json::Kind::string;
            found.text = string();
        } else {
            found.kind = word_or_number();
            found.text = start.substr(0, start.size() - rest_.size());
        }
        skip_spaces();
        return found;
    }

    Json members(int depth) {
        Json object;
        object.kind = Json::Kind::object;
        std::set<std::string> names;
        for (skip_spaces(); !take("}");) {
            expect(names.empty() || take(","), "expected ',' or '}'");
            skip_spaces();
            std::string name = string();
            if (!names.insert(name).second) fail(json_string(name) + " comes twice");
            skip_spaces();
            expect(take(":"), "expected ':'");
            object.items.emplace_back(value(depth + 1)).key = std::move(name);
        }
        return object;
    }

    Json items(int depth) {
        Json array;
        array.kind = Json::Kind::array;
        for (skip_spaces(); !take("]");) {
            expect(array.items.empty() || take(","), "expected ',' or ']'");
            array.items.push_back(value(depth + 1));
        }
        return array;
    }
    // NOLINTEND(misc-no-recursion)

    Json::Kind word_or_number() {
        if (take("null")) return Json::Kind::null;
        if (take("true") || take("false")) return Json::Kind::boolean;
        take("-");
        if (!take("0")) digits();
        if (take(".")) digits();
        if (take("e") || take("E")) {
            if (!take("+")) take("-");
            digits();
        }
        return Json::Kind::number;
    }

    void digits() { expect(skip("0123456789"), "expected a value"); }

    std::string string() {
        expect(take("\""), "expected a string");
        std::string text;
        for (char c = next(); c != '"'; c = next()) {
            expect(static_cast<std::uint8_t>(c) >= 0x20, "a string holds a control character");
            if (c == '\\') {
                append_utf8(text, escaped());
            } else {
                text += c;
            }
        }
        return text;
    }

    std::uint32_t escaped() {
        constexpr std::string_view letters = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
        if (!take("u")) {
            const std::size_t index = letters.find(next());
            expect(index != std::string_view::npos, "unknown escape");
            return static_cast<std::uint8_t>(meanings[index]);
        }
        const std::uint32_t code = hexadecimal();
        if (code < 0xD800 || code >= 0xE000) return code;
        const std::uint32_t low = take("\\u") ? hexadecimal() : 0;
        expect(code < 0xDC00 && 0xDC00 <= low && low < 0xE000, "half a surrogate pair");
        return 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    }

    std::uint32_t hexadecimal() {
        const std::string four = {next(), next(), next(), next()};
        std::uint32_t code = 0;
        const char* end = four.data() + 4;
        expect(std::from_chars(four.data(), end, code, 16).ptr == end, "expected four hex digits");
        return code;
    }

    char next() {
        expect(!rest_.empty(), "it ends too early");
        const char c = rest_.front();
        rest_.remove_prefix(1);
        return c;
    }

    bool take(std::string_view word) {
        const bool found = rest_.starts_with(word);
        if (found) rest_.remove_prefix(word.size());
        return found;
    }

    bool skip(std::string_view characters) {
        const std::size_t count = (std::min)(rest_.find_first_not_of(characters), rest_.size());
        rest_.remove_prefix(count);
        return count > 0;
    }

    void skip_spaces() { skip(" \t\r\n"); }

    void expect(bool holds, const char* otherwise) const {
        if (!holds) fail(otherwise);
    }

    [[noreturn]] void fail(const std::string& why) const {
        throw Error("bad JSON at byte " + std::to_string(size_ - rest_.size()) + ": " + why);
    }

    std::string_view rest_;
    std::size_t size_;
    int values_ = 0;
};

inline Json parse_json(std::string_view text) { return JsonParser(text).document(); }

}  // namespace glassnet
