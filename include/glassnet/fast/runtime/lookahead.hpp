#pragma once

#include <array>
#include <cstddef>

namespace glassnet::fast {

/// Memory that this thread will need next. The matrix product keeps the arithmetic units busy and
/// leaves the memory bus idle, so it fetches these spans as it goes; the cheap steps between two
/// products then find their data in the cache. It is only a hint, and changes no result.
class Lookahead {
public:
    static Lookahead& of_this_thread() {
        static thread_local Lookahead own;
        return own;
    }

    void clear() { first_ = last_ = 0; }

    void add(const float* data, std::ptrdiff_t count) {
        if (last_ == capacity || count <= 0) return;
        spans_[last_++] = {reinterpret_cast<const char*>(data),
                           count * std::ptrdiff_t{sizeof(float)}};
    }

    std::ptrdiff_t bytes_left() const {
        std::ptrdiff_t bytes = 0;
        for (int i = first_; i < last_; ++i) bytes += spans_[i].bytes;
        return bytes;
    }

    /// Where the next `bytes` start, or null if nothing is left.
    const char* take(std::ptrdiff_t bytes) {
        if (first_ == last_) return nullptr;
        Span& span = spans_[first_];
        const char* start = span.start;
        if (span.bytes <= bytes) {
            ++first_;
        } else {
            span = {start + bytes, span.bytes - bytes};
        }
        return start;
    }

private:
    struct Span {
        const char* start;
        std::ptrdiff_t bytes;
    };

    static constexpr int capacity = 6;
    std::array<Span, capacity> spans_{};
    int first_ = 0, last_ = 0;
};

}  // namespace glassnet::fast
