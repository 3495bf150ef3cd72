#include "pickle.hpp"

#include <string>
#include <utility>

#include <glassnet/io/bytes.hpp>

namespace glassnet::cli::torch {
namespace {

void expect_in_pickle(bool holds, const char* otherwise) {
    if (!holds) throw Error(std::string("its pickle is damaged: ") + otherwise);
}

/// The instructions have the names that Python's pickletools gives them.
class Unpickler {
public:
    Unpickler(std::string_view& bytes, std::deque<Value>& values) : rest_(bytes), values_(values) {}

    const Value* run() {
        for (int done = 0; done < Pickle::max_instructions; ++done) {
            const auto code = static_cast<int>(number(1));
            if (code == '.') return pop();  // STOP
            if (!(push_plain(code) || gather(code) || note_call(code) || rearrange(code))) {
                throw Error("its pickle has instruction " + std::to_string(code) +
                            ", which torch.save does not write");
            }
        }
        throw Error("its pickle is over the limit of 4,000,000 instructions");
    }

private:
    using enum Value::Kind;
    using Items = std::vector<const Value*>;

    // Each of the next four returns false if the instruction is not one of its own.
    // clang-format off
    bool push_plain(int code) {
        switch (code) {
            case 'K':  push({integer, number(1)}); break;                    // BININT1
            case 'M':  push({integer, number(2)}); break;                    // BININT2
            case 'J':  push_signed(take(4)); break;                          // BININT
            case 0x8A: push_signed(take(number(1))); break;                  // LONG1
            case 0x8B: push_signed(take(number(4))); break;                  // LONG4
            case 'U': case 'C': case 0x8C: push_text(take(number(1))); break;   // SHORT_BINUNICODE...
            case 'T': case 'B': case 'X':  push_text(take(number(4))); break;   // BINUNICODE...
            case 0x8D: case 0x8E: case 0x96: push_text(take(number(8))); break; // BINUNICODE8...
            case 'G':  take(8); push({}); break;                             // BINFLOAT
            case 'I':  line(); push({}); break;                              // INT, from Python 2
            case 'N': case 0x88: case 0x89: case 0x8F: push({}); break;      // None, bools, set()
            default: return false;
        }
        return true;
    }

    bool gather(int code) {
        switch (code) {
            case '}': push({dict}); break;                                   // EMPTY_DICT
            case ']': case ')': push({list}); break;                         // EMPTY_LIST, _TUPLE
            case 0x85: case 0x86: case 0x87: push_list(pop_last(code - 0x84)); break;  // TUPLE1-3
            case 't': case 0x91: push_list(pop_to_mark()); break;            // TUPLE, FROZENSET
            case 'a': append(pop_last(1)); break;                            // APPEND
            case 'e': case 0x90: append(pop_to_mark()); break;               // APPENDS, ADDITEMS
            case 's': set_items(pop_last(2)); break;                         // SETITEM
            case 'u': set_items(pop_to_mark()); break;                       // SETITEMS
            default: return false;
        }
        return true;
    }

    bool note_call(int code) {
        switch (code) {
            case 'c':  push_text(line()); push_text(line()); [[fallthrough]];   // GLOBAL
            case 0x93: push({.kind = global, .items = pop_last(2)}); break;  // STACK_GLOBAL
            case 'R': case 0x81: push_call(pop_last(2)); break;              // REDUCE, NEWOBJ
            case 0x92: push_call(pop_last(3)); break;                        // NEWOBJ_EX
            case 'o':  pop_to_mark(); push({}); break;                       // OBJ, from Python 2
            case 'b':  pop(); break;                                         // BUILD: attributes
            case 'Q':  push({.kind = reference, .argument = pop()}); break;  // BINPERSID
            default: return false;
        }
        return true;
    }

    bool rearrange(int code) {
        switch (code) {
            case 0x80: take(1); break;                                       // PROTO
            case 0x95: take(8); break;                                       // FRAME
            case '(':  marks_.push_back(stack_.size()); break;               // MARK
            case '0':  pop(); break;                                         // POP
            case '1':  pop_to_mark(); break;                                 // POP_MARK
            case 'q':  remember(number(1)); break;                           // BINPUT
            case 'r':  remember(number(4)); break;                           // LONG_BINPUT
            case 0x94: remember(std::ssize(memo_)); break;                   // MEMOIZE
            case 'h':  recall(number(1)); break;                             // BINGET
            case 'j':  recall(number(4)); break;                             // LONG_BINGET
            default: return false;
        }
        return true;
    }
    // clang-format on

    std::string_view take(std::uint64_t count) {
        const std::string_view taken = slice(rest_, 0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::int64_t number(int bytes) {
        return static_cast<std::int64_t>(little_endian(take(bytes), 0, bytes));
    }

    std::string_view line() {
        const std::string_view found = take(rest_.find('\n'));
        take(1);
        return found;
    }

    void push(Value value) {
        if (values_.size() == Pickle::max_values)
            throw Error("its pickle is over the limit of 1,000,000 values");
        stack_.push_back(&values_.emplace_back(std::move(value)));
    }

    void push_text(std::string_view characters) { push({.kind = text, .text = characters}); }
    void push_list(Items items) { push({.kind = list, .items = std::move(items)}); }
    void push_call(const Items& parts) {
        push({.kind = call, .callee = parts[0], .argument = parts[1]});
    }

    /// One of more than 64 bits can be no size or offset.
    void push_signed(std::string_view digits) {
        if (digits.empty() || digits.size() > 8) return push({digits.empty() ? integer : other});
        const int bytes = static_cast<int>(digits.size()), spare = 64 - 8 * bytes;
        push({integer,
              static_cast<std::int64_t>(little_endian(digits, 0, bytes) << spare) >> spare});
    }

    /// What lies below the last mark is out of reach until that mark is taken.
    void expect_depth(std::size_t count) const {
        const std::size_t floor = marks_.empty() ? 0 : marks_.back();
        expect_in_pickle(count <= stack_.size() - floor, "a value is missing");
    }

    Value& top() const {
        expect_depth(1);
        return *stack_.back();
    }

    const Value* pop() {
        const Value* last = &top();
        stack_.pop_back();
        return last;
    }

    Items pop_last(std::size_t count) {
        expect_depth(count);
        Items items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
        stack_.resize(stack_.size() - count);
        return items;
    }

    Items pop_to_mark() {
        expect_in_pickle(!marks_.empty(), "a mark is missing");
        Items items = pop_last(stack_.size() - marks_.back());
        marks_.pop_back();
        return items;
    }

    /// What goes into a set, a deque or the like is of no interest.
    void append(const Items& items) {
        Value& to = top();
        if (to.kind == list) to.items.insert(to.items.end(), items.begin(), items.end());
    }

    void set_items(const Items& items) {
        Value& to = top();
        expect_in_pickle((to.kind == dict || to.kind == call) && items.size() % 2 == 0,
                         "keys and values do not make a dict");
        to.items.insert(to.items.end(), items.begin(), items.end());
    }

    void remember(std::int64_t slot) {
        expect_in_pickle(slot < Pickle::max_instructions, "a memo's number is too large");
        if (slot >= std::ssize(memo_)) memo_.resize(slot + 1);
        memo_[slot] = &top();
    }

    void recall(std::int64_t slot) {
        expect_in_pickle(slot < std::ssize(memo_) && memo_[slot], "a memo is missing");
        stack_.push_back(memo_[slot]);
    }

    std::string_view& rest_;
    std::deque<Value>& values_;
    std::vector<Value*> stack_, memo_;
    std::vector<std::size_t> marks_;
};

}  // namespace

const Value& Value::operator[](std::size_t index) const {
    expect_in_pickle(kind == Kind::list && index < items.size(), "a list is missing or too short");
    return *items[index];
}

std::int64_t Value::count() const {
    expect_in_pickle(kind == Kind::integer && number >= 0, "a size is no whole number from 0 up");
    return number;
}

Pickle::Pickle(std::string_view& bytes) : result_(Unpickler(bytes, values_).run()) {}

}  // namespace glassnet::cli::torch
