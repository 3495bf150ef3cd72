#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "../core/error.hpp"
#include "../core/finite.hpp"
#include "utf8.hpp"

/// As much JSON as a model file needs. The host's locale changes nothing here.
namespace glassnet {

/// One value. Asking it for what it does not hold is an `Error`.
struct Json {
    enum class Kind { null, boolean, number, string, array, object };

    Kind kind = Kind::null;
    std::string text;         // a string's characters; a number or a word as it was written
    std::vector<Json> items;  // of an array or an object
    std::string key;          // this value's name, if it is in an object

    const std::string& string() const { return expect(Kind::string, "a string").text; }
    const std::vector<Json>& array() const { return expect(Kind::array, "a list").items; }
    const std::vector<Json>& object() const { return expect(Kind::object, "an object").items; }

    /// Null if the object has no such member.
    const Json* find(std::string_view name) const {
        for (const Json& member : object()) {
            if (member.key == name) return &member;
        }
        return nullptr;
    }

    const Json& operator[](std::string_view name) const {
        if (const Json* member = find(name)) return *member;
        throw Error("\"" + std::string(name) + "\" is missing");
    }

    template <class Integer = int>
    Integer integer() const {
        Integer value{};
        const char* end = text.data() + text.size();
        const auto result = std::from_chars(text.data(), end, value);
        if (kind == Kind::number && result.ec == std::errc() && result.ptr == end) return value;
        throw mismatch("a whole number in range");
    }

    /// "1.25e3" is read as "125e1", which has no decimal mark for a locale to misread.
    double number() const {
        const std::size_t e = expect(Kind::number, "a number").text.find_first_of("eE");
        std::string digits = text.substr(0, e);
        long long power = e == std::string::npos ? 0 : std::strtoll(&text[e + 1], nullptr, 10);
        power = std::clamp(power, -1'000'000'000LL, 1'000'000'000LL);
        if (const std::size_t point = digits.find('.'); point != std::string::npos) {
            digits.erase(point, 1);
            power -= static_cast<long long>(digits.size() - point);
        }
        const double value = std::strtod((digits + "e" + std::to_string(power)).c_str(), nullptr);
        if (!is_finite(value)) throw mismatch("a number in range");
        return value;
    }

private:
    Error mismatch(const std::string& wanted) const {
        return Error((key.empty() ? "a value" : "\"" + key + "\"") + " is not " + wanted);
    }

    const Json& expect(Kind wanted, const char* name) const {
        if (kind != wanted) throw mismatch(name);
        return *this;
    }
};

/// Quoted and escaped. A byte that is not UTF-8 becomes the replacement character.
inline std::string json_string(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string json = "\"";
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        const auto first = static_cast<std::uint8_t>(text[0]);
        if (first == '"' || first == '\\') json += '\\';
        if (first < 0x20) {
            json += {'\\', 'u', '0', '0', hex[first / 16], hex[first % 16]};
        } else {
            json += length == 0 ? "\xEF\xBF\xBD" : text.substr(0, length);
        }
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return json + '"';
}

/// The fewest digits that read back as exactly this number.
inline std::string json_number(double value) {
    if (!is_finite(value)) throw Error("JSON cannot hold NaN or infinity");
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

/// "[a,b,c]", with each item as `write` gives it.
template <class Items, class Write>
std::string json_array(const Items& items, const Write& write) {
    std::string json = "[";
    for (const auto& item : items) {
        if (json.size() > 1) json += ',';
        json += write(item);
    }
    return json + ']';
}

}  // namespace glassnet
