#pragma once

#include <cstdint>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace glassnet::fast {

/// While it lives, this thread treats numbers below 1e-38 as zero. Many CPUs take a hundred cycles
/// over each of them, and weight decay leaves dead channels full of them.
class FlushDenormals {
public:
    FlushDenormals() : callers_mode_(mode()) { set_mode(callers_mode_ | flush); }
    ~FlushDenormals() { set_mode(callers_mode_); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

private:
#if defined(__SSE__) || defined(_M_X64)
    using Mode = unsigned;
    static constexpr Mode flush = 0x8040;  // results and operands
    static Mode mode() { return _mm_getcsr(); }
    static void set_mode(Mode bits) { _mm_setcsr(bits); }
#elif defined(__aarch64__) && defined(__GNUC__)
    using Mode = std::uint64_t;
    static constexpr Mode flush = Mode{1} << 24;
    static Mode mode() {
        Mode bits = 0;
        __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void set_mode(Mode bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits)); }
#else
    using Mode = unsigned;
    static constexpr Mode flush = 0;
    static Mode mode() { return 0; }
    static void set_mode(Mode /*bits*/) {}
#endif

    Mode callers_mode_;
};

}  // namespace glassnet::fast
