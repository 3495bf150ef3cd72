#include "loose_json.hpp"

#include <utility>

namespace glassnet::cli::loose_json {
namespace {

/// Builds values from the parser's events, and hands each list item over as soon as it is whole.
/// The library's own way to drop items takes a time that grows with the square of a list's length.
class ListReader {
public:
    Value rest;

    explicit ListReader(const UseItem& use) : use_(use) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(Value::number_integer_t value) { return add(value); }
    bool number_unsigned(Value::number_unsigned_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    bool binary(Value::binary_t& /*value*/) { return false; }  // JSON has none
    bool start_array(std::size_t /*size*/) { return open(Value::array()); }

    bool end_array() {
        open_.pop_back();
        return true;
    }

    bool key(std::string& name) {
        if (open_.size() == 1) list_ = name;
        key_ = std::move(name);
        return true;
    }

    bool start_object(std::size_t /*size*/) {
        if (in_list()) held_before_item_ = held_;
        return open(Value::object());
    }

    bool end_object() {
        open_.pop_back();
        if (!in_list()) return true;
        auto& items = open_.back()->get_ref<Value::array_t&>();
        use_(list_, items.back());
        items.pop_back();
        held_ = held_before_item_;
        return true;
    }

    bool parse_error(std::size_t /*at*/, const std::string& /*word*/, const std::exception& error) {
        const std::string what = error.what();
        throw Error("the JSON is broken, or is not UTF-8: " + what.substr(what.find(' ') + 1, 200));
    }

private:
    bool in_list() const { return open_.size() == 2 && open_[1]->is_array(); }

    Value& place(Value value) {
        if (++held_ > 1'000'000) throw Error("an entry of the JSON has over 1,000,000 values");
        if (open_.empty()) return rest = std::move(value);
        Value& parent = *open_.back();
        if (parent.is_object()) return parent[key_] = std::move(value);
        return parent.emplace_back(std::move(value));
    }

    bool add(Value value) {
        place(std::move(value));
        return true;
    }

    bool open(Value value) {
        if (std::ssize(open_) == deepest_annotation) throw Error("the JSON is nested over 32 deep");
        open_.push_back(&place(std::move(value)));
        return true;
    }

    const UseItem& use_;
    std::vector<Value*> open_;  // the lists and objects that have begun, the outermost first
    std::string key_, list_;
    int held_ = 0, held_before_item_ = 0;
};

}  // namespace

Value parse_lists(std::string_view json, const UseItem& use) {
    ListReader reader(use);
    Value::sax_parse(json, &reader, Value::input_format_t::json, true, /*ignore_comments=*/true);
    return std::move(reader.rest);
}

}  // namespace glassnet::cli::loose_json
