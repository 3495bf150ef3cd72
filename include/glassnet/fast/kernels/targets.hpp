#pragma once

/// Compiles the one kernel source for each instruction set, in a namespace of its own, so that
/// users pass no flags. Standard headers stay outside the guards and the kernels call nothing in
/// them that computes, or the linker might keep an AVX copy of a function that everybody shares.

#include "prelude.hpp"

#ifdef GLASSNET_X86
#include <immintrin.h>
#elif defined(GLASSNET_NEON)
#include <arm_neon.h>
#elif defined(GLASSNET_WASM)
#include <wasm_simd128.h>
#endif

#define GLASSNET_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define GLASSNET_BEGIN_TARGET(features) \
    GLASSNET_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define GLASSNET_END_TARGET GLASSNET_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define GLASSNET_BEGIN_TARGET(features) \
    GLASSNET_PRAGMA(GCC push_options) GLASSNET_PRAGMA(GCC target(features))
#define GLASSNET_END_TARGET GLASSNET_PRAGMA(GCC pop_options)
#else
#define GLASSNET_BEGIN_TARGET(features)
#define GLASSNET_END_TARGET
#endif

// clang-format off
// NOLINTBEGIN(readability-duplicate-include): that is the point
namespace glassnet::fast::portable {
inline constexpr Isa isa = Isa::portable;
#if defined(__GNUC__)
inline constexpr int lanes = 4, registers = 15;  // the sixteenth holds a product until it is added
#else
inline constexpr int lanes = 1, registers = 16;
#endif
#include "vector_portable.inc"
#include "pairs_portable.inc"
#include "all.inc"
}  // namespace glassnet::fast::portable

#ifdef GLASSNET_X86
GLASSNET_BEGIN_TARGET("avx2,fma")
namespace glassnet::fast::avx2 {
inline constexpr Isa isa = Isa::avx2;
inline constexpr int lanes = 8, registers = 16;
#include "vector_avx2.inc"
#include "pairs_avx2.inc"
#include "all.inc"
}  // namespace glassnet::fast::avx2
GLASSNET_END_TARGET

GLASSNET_BEGIN_TARGET("avx512f,avx512vnni,avx2,fma")
namespace glassnet::fast::avx512 {
inline constexpr Isa isa = Isa::avx512;
inline constexpr int lanes = 16, registers = 32;
#include "vector_avx512.inc"
#include "pairs_avx512.inc"
#include "all.inc"
}  // namespace glassnet::fast::avx512
GLASSNET_END_TARGET
#endif

#ifdef GLASSNET_NEON
namespace glassnet::fast::neon {
inline constexpr Isa isa = Isa::neon;
inline constexpr int lanes = 4, registers = 32;
#include "vector_neon.inc"
#include "pairs_neon.inc"
#include "all.inc"
}  // namespace glassnet::fast::neon
#endif
#ifdef GLASSNET_WASM
namespace glassnet::fast::wasm {
inline constexpr Isa isa = Isa::wasm;
inline constexpr int lanes = 4, registers = 14;  // the browser keeps some of x86's sixteen
#include "vector_portable.inc"
#include "pairs_wasm.inc"
#include "all.inc"
}  // namespace glassnet::fast::wasm
#endif
// NOLINTEND(readability-duplicate-include)
// clang-format on

#ifdef GLASSNET_SEPARATE_KERNELS
#define GLASSNET_TABLE_LINKAGE
#else
#define GLASSNET_TABLE_LINKAGE inline
#endif

namespace glassnet::fast {

// NOLINTBEGIN(misc-definitions-in-headers): see tables.hpp

GLASSNET_TABLE_LINKAGE const Kernels& kernels_for(Isa isa) {
    if (!supports(isa)) throw Error(std::string("this CPU lacks ") + name(isa));
#ifdef GLASSNET_X86
    if (isa == Isa::avx512) return avx512::kernels;
    if (isa == Isa::avx2) return avx2::kernels;
#elif defined(GLASSNET_NEON)
    if (isa == Isa::neon) return neon::kernels;
#elif defined(GLASSNET_WASM)
    if (isa == Isa::wasm) return wasm::kernels;
#endif
    return portable::kernels;
}

GLASSNET_TABLE_LINKAGE const TrainingKernels& training_kernels_for([[maybe_unused]] Isa isa) {
#ifdef GLASSNET_X86
    if (isa == Isa::avx512) return avx512::training_kernels;
    if (isa == Isa::avx2) return avx2::training_kernels;
#elif defined(GLASSNET_NEON)
    if (isa == Isa::neon) return neon::training_kernels;
#elif defined(GLASSNET_WASM)
    if (isa == Isa::wasm) return wasm::training_kernels;
#endif
    return portable::training_kernels;
}

// NOLINTEND(misc-definitions-in-headers)

}  // namespace glassnet::fast
