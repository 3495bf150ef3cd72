#pragma once

#include <cstdint>
#include <string>

#include <nlohmann/json.hpp>

namespace glassnet::cli {

/// Keeps its keys in order, and prints a number with the few digits that a `float` needs.
using JsonValue = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                       std::int64_t, std::uint64_t, float>;

/// One object and a newline. Bytes that are not UTF-8, as in some file names, become U+FFFD.
inline std::string json_line(const JsonValue& object) {
    return object.dump(-1, ' ', false, JsonValue::error_handler_t::replace) + "\n";
}

}  // namespace glassnet::cli
