#pragma once

#include <cmath>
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

/// Calls `use(name, item)` for each object in the outermost object's lists, and returns the rest.
/// No item is kept, so memory does not grow with them.
template <class Use>
Value parse_lists(std::string_view json, const Use& use) {
    using Event = Value::parse_event_t;
    std::string name;
    bool in_list = false;
    const auto on_event = [&](int depth, Event event, Value& value) {
        if (depth > deepest_annotation_json) throw Error("the JSON is nested over 32 deep");
        if (depth == 1 && event == Event::key) name = value.get<std::string>();
        if (depth == 1) in_list = event == Event::array_start;
        if (depth != 2 || !in_list || event != Event::object_end) return true;
        use(name, value);
        return false;
    };
    try {
        return Value::parse(json, on_event, true, true);
    } catch (const Value::exception& error) {
        const std::string what = error.what();
        throw Error("the JSON is broken, or is not UTF-8: " + what.substr(what.find(' ') + 1, 200));
    }
}

}  // namespace glassnet::cli::loose_json
