#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "../../core/error.hpp"

// MinGW's GCC spills wide vectors to a stack that is aligned for 16 bytes only, so it gets none.
#if (defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))) && \
    !(defined(__MINGW32__) && !defined(__clang__))
#define GLASSNET_X86
#if defined(_MSC_VER)
#include <intrin.h>
#endif
#elif defined(__aarch64__)
#define GLASSNET_NEON
#elif defined(__wasm_simd128__)  // WebAssembly cannot choose at run time: compile with -msimd128
#define GLASSNET_WASM
#endif

namespace glassnet::fast {

/// The instruction sets that the kernels are compiled for, narrowest first.
enum class Isa { portable, wasm, neon, avx2, avx512 };

inline constexpr Isa every_isa[] = {Isa::portable, Isa::wasm, Isa::neon, Isa::avx2, Isa::avx512};

inline const char* name(Isa isa) {
    constexpr const char* names[] = {"portable", "wasm", "neon", "avx2", "avx512"};
    return names[static_cast<int>(isa)];
}

/// What this CPU and its operating system can run.
struct Cpu {
    bool wasm = false, neon = false, avx2 = false, avx512 = false, vnni = false;

    Cpu() {
#if defined(GLASSNET_X86) && defined(_MSC_VER)
        int basic[4], extended[4];
        __cpuid(basic, 1);
        __cpuidex(extended, 7, 0);
        const auto has = [](int bits, int bit) { return (bits >> bit & 1) != 0; };
        const unsigned long long saved_registers = has(basic[2], 27) ? _xgetbv(0) : 0;
        avx2 = (saved_registers & 0x06) == 0x06 && has(extended[1], 5) && has(basic[2], 12);
        avx512 = avx2 && (saved_registers & 0xE0) == 0xE0 && has(extended[1], 16);
        vnni = has(extended[2], 11);
#elif defined(GLASSNET_X86)
        __builtin_cpu_init();
        avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
        avx512 = avx2 && __builtin_cpu_supports("avx512f");
        vnni = __builtin_cpu_supports("avx512vnni");
#elif defined(GLASSNET_NEON)
        neon = true;
#elif defined(GLASSNET_WASM)
        wasm = true;
#endif
    }
};

inline bool supports(Isa isa) {
    const Cpu cpu;
    const bool supported[] = {true, cpu.wasm, cpu.neon, cpu.avx2, cpu.avx512};
    return supported[static_cast<int>(isa)];
}

/// Narrowest first.
inline std::vector<Isa> supported_isas() {
    std::vector<Isa> isas;
    for (const Isa isa : every_isa) {
        if (supports(isa)) isas.push_back(isa);
    }
    return isas;
}

/// The first CPUs with AVX-512 lack its integer dot product.
inline Isa for_integers(Isa isa) {
    const Cpu cpu;
    return isa == Isa::avx512 && cpu.avx512 && !cpu.vnni ? Isa::avx2 : isa;
}

/// The widest supported one that the environment variable GLASSNET_ISA allows.
inline Isa best_isa() {
#ifdef _MSC_VER
#pragma warning(suppress : 4996)  // Visual Studio calls getenv unsafe, and by default refuses it
#endif
    const char* setting = std::getenv("GLASSNET_ISA");
    std::string cap = setting ? setting : "";
    for (char& letter : cap) {
        if ('A' <= letter && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    Isa best = Isa::portable;
    for (const Isa isa : every_isa) {
        if (supports(isa)) best = isa;
        if (cap == name(isa)) return best;
    }
    if (cap.empty()) return best;
    throw Error("GLASSNET_ISA is '" + cap + "'; it can be avx512, avx2, neon, wasm or portable");
}

}  // namespace glassnet::fast
