#pragma once

/// What the kernel source needs to have been included, outside any instruction set's namespace.

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "../runtime/isa.hpp"
#include "../runtime/lookahead.hpp"
#include "jobs.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#if defined(__GNUC__) || defined(__clang__)
#define GLASSNET_INLINE __attribute__((always_inline)) inline
#define GLASSNET_INLINE_LAMBDA __attribute__((always_inline))
#define GLASSNET_OUT_OF_LINE __attribute__((noinline))
#define GLASSNET_UNROLL _Pragma("GCC unroll 16")
#define GLASSNET_PREFETCH(address) __builtin_prefetch(address, 0, 2)
#else
#define GLASSNET_INLINE __forceinline
#define GLASSNET_INLINE_LAMBDA
#define GLASSNET_OUT_OF_LINE
#define GLASSNET_UNROLL
#define GLASSNET_PREFETCH(address) static_cast<void>(address)
#endif
