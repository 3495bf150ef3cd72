#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../io/png.hpp"
#include "../../io/text.hpp"

/// The pieces of a page that needs no other file and no script. Parameters named `html` are taken
/// as markup; every other string is text, and is escaped here.
namespace glassnet::html {

inline std::string escape(std::string_view text) {
    std::string safe;
    for (const char c : printable(text)) {
        const bool is_markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
        safe += is_markup ? "&#" + std::to_string(int{c}) + ";" : std::string(1, c);
    }
    return safe;
}

/// With a decimal point, whatever the locale.
inline std::string fixed(double value, int decimals) {
    const double scaled = std::fmin(std::abs(value) * std::pow(10.0, decimals), 1e18);
    std::string digits = std::to_string(std::llround(scaled));
    const auto places = static_cast<std::size_t>(decimals);
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    if (places > 0) digits.insert(digits.size() - places, ".");
    return (value < 0 ? "-" : "") + digits;
}

inline std::string percent(double share, int decimals = 1) {
    return fixed(100 * share, decimals) + "%";
}

/// <name attributes>html</name>
inline std::string tag(const std::string& name, const std::string& html,
                       const std::string& attributes = "") {
    return "<" + name + (attributes.empty() ? "" : " " + attributes) + ">" + html + "</" + name +
           ">";
}

inline std::string section(const std::string& title, const std::string& remark,
                           const std::string& html) {
    const std::string head = tag("h2", escape(title)) + tag("p", escape(remark), "class=remark");
    return tag("section", head + html) + "\n";
}

/// One large figure under its name.
inline std::string tile(const std::string& name, const std::string& value,
                        const std::string& remark) {
    return tag("div",
               tag("span", escape(name)) + tag("b", escape(value)) + tag("small", escape(remark)),
               "class=tile");
}

/// The first row is the heading. The first column holds names, and the others numbers.
inline std::string table(const std::vector<std::vector<std::string>>& rows) {
    std::string html;
    for (const std::vector<std::string>& row : rows) {
        std::string cells;
        for (const std::string& cell : row) cells += tag(html.empty() ? "th" : "td", escape(cell));
        html += tag("tr", cells);
    }
    return tag("div", tag("table", html, "class=list"), "class=scroll");
}

inline std::string base64(std::string_view bytes) {
    constexpr std::string_view alphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view three = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t k = 0; k < three.size(); ++k) {
            bits |= std::uint32_t{static_cast<unsigned char>(three[k])} << (16 - 8 * k);
        }
        for (std::size_t k = 0; k < 4; ++k) {
            text += k <= three.size() ? alphabet[(bits >> (18 - 6 * k)) & 63] : '=';
        }
    }
    return text;
}

/// A picture that lies in the page itself, uncompressed: keep it small.
inline std::string picture(const Image& image, const std::string& description) {
    return "<img alt=\"" + escape(description) + "\" src=\"data:image/png;base64," +
           base64(to_png(image)) + "\">";
}

}  // namespace glassnet::html
