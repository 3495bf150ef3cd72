#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include <glassnet/core/error.hpp>

#include "annotation.hpp"

/// JSON as labelling tools write it: fields go missing, and numbers come as strings.
namespace glassnet::cli::loose_json {

using Value = nlohmann::json;

/// Null if there is no such field.
inline const Value& field(const Value& object, const char* name) {
    static const Value null;
    const auto found = object.find(name);
    return found == object.end() ? null : *found;
}

inline std::string text(const Value& value) {
    return value.is_string() ? value.get<std::string>() : (value.is_number() ? value.dump() : "");
}

inline std::optional<double> number(const Value& value) {
    if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
    if (value.is_number() && std::abs(value.get<double>()) < 1e15) return value.get<double>();
    return number_in(text(value));
}

/// All the numbers in a list, or in a list of lists; none if it holds anything else.
inline std::vector<double> numbers(const Value& list) {
    std::vector<double> all;
    for (const Value& item : list)
        for (const Value& value : item) {  // a lone value iterates over itself
            if (!number(value)) return {};
            all.push_back(*number(value));
        }
    return all;
}

using UseItem = std::function<void(const std::string&, const Value&)>;

/// Calls `use(name, item)` for each object in the outermost object's lists, and returns the rest.
/// No item is kept, so memory does not grow with them.
Value parse_lists(std::string_view json, const UseItem& use);

}  // namespace glassnet::cli::loose_json
