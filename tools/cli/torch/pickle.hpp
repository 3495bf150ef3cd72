#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

/// A pickle is a program for a small stack machine, which Python runs to rebuild its objects. Here
/// nothing is run: where the program would call a function, we only note which, and with what.
namespace glassnet::cli::torch {

struct Value {
    enum class Kind {
        other,      ///< None, a float, a set: nothing that weights are made of
        integer,    ///< `number`
        text,       ///< `text`, of a string or of bytes
        list,       ///< `items`, of a list or a tuple
        dict,       ///< `items`: a key, its value, the next key...
        global,     ///< A class or a function; `items` are its module and its name.
        call,       ///< `callee(*argument)`, not made; `items` were then set in it, as in a dict.
        reference,  ///< `argument` stands for something outside the pickle.
    };

    Kind kind = Kind::other;
    std::int64_t number = 0;
    std::string_view text = {};
    std::vector<const Value*> items = {};
    const Value *callee = nullptr, *argument = nullptr;

    // Asking a value for what it does not hold is an `Error`.
    const Value& operator[](std::size_t index) const;
    std::int64_t count() const;  ///< An integer that is not negative.

    /// A global's name, without its module; empty for any other value.
    std::string_view name() const { return kind == Kind::global ? items[1]->text : ""; }
};

/// One pickle of protocol 2 to 5. Its values may form cycles, and point into the bytes.
class Pickle {
public:
    static constexpr int max_instructions = 4'000'000, max_values = 1'000'000;

    /// Takes the pickle off the front of `bytes`.
    explicit Pickle(std::string_view& bytes);
    Pickle(const Pickle&) = delete;
    Pickle& operator=(const Pickle&) = delete;

    const Value& result() const { return *result_; }

    /// All that it made on the way.
    const std::deque<Value>& values() const { return values_; }

private:
    std::deque<Value> values_;
    const Value* result_;
};

}  // namespace glassnet::cli::torch
