#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "../../core/error.hpp"

// MinGW's GCC spills wide vectors to a stack that is aligned for 16 bytes only, so it gets none.
#if (defined(__x86_64__) || defined(_M_X64)) && !(defined(__MINGW32__) && !defined(__clang__))
#define GLASSNET_X86
#if defined(_MSC_VER)
#include <intrin.h>
#endif
#endif

namespace glassnet::fast {

/// The instruction sets that the kernels are compiled for, narrowest first.
enum class Isa { portable, avx2, avx512 };

inline const char* name(Isa isa) {
    if (isa == Isa::avx512) return "avx512";
    return isa == Isa::avx2 ? "avx2" : "portable";
}

/// Those that this CPU and its operating system can run, narrowest first.
inline std::vector<Isa> supported_isas() {
    std::vector<Isa> isas = {Isa::portable};
#if defined(GLASSNET_X86) && defined(_MSC_VER)
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    const auto has = [](int bits, int bit) { return (bits >> bit & 1) != 0; };
    const unsigned long long saved_registers = has(basic[2], 27) ? _xgetbv(0) : 0;
    const bool avx2 = (saved_registers & 0x06) == 0x06 && has(extended[1], 5) && has(basic[2], 12);
    if (avx2) isas.push_back(Isa::avx2);
    if (avx2 && (saved_registers & 0xE0) == 0xE0 && has(extended[1], 16)) {
        isas.push_back(Isa::avx512);
    }
#elif defined(GLASSNET_X86)
    __builtin_cpu_init();
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (avx2) isas.push_back(Isa::avx2);
    if (avx2 && __builtin_cpu_supports("avx512f")) isas.push_back(Isa::avx512);
#endif
    return isas;
}

/// The widest supported one that the environment variable GLASSNET_ISA allows.
inline Isa best_isa() {
    const char* setting = std::getenv("GLASSNET_ISA");
    std::string cap = setting ? setting : "";
    for (char& letter : cap) {
        if ('A' <= letter && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    const Isa widest = supported_isas().back();
    if (cap.empty()) return widest;
    if (cap == "neon") return Isa::portable;  // on ARM, the portable vectors compile to NEON
    for (const Isa isa : {Isa::portable, Isa::avx2, Isa::avx512}) {
        if (cap == name(isa)) return isa < widest ? isa : widest;
    }
    throw Error("GLASSNET_ISA is '" + cap + "'; it can be avx512, avx2, neon or portable");
}

}  // namespace glassnet::fast
