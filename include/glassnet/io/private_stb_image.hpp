#pragma once

// Compiles stb_image for glassnet alone, as glassnet::stb, with internal linkage. So any number of
// source files can include this, and a program that has its own stb_image neither clashes with
// ours nor changes it: its stbi_set_flip_vertically_on_load does not turn our pictures over.

#if defined(__GNUC__)
#pragma GCC system_header  // stb_image's warnings are not the user's to mend
#elif defined(_MSC_VER)
#pragma warning(push, 0)
#endif

// What stb_image includes must be seen first, outside the namespace.
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#include <emmintrin.h>
#endif
#ifdef _MSC_VER
#include <intrin.h>
#endif
#ifdef __ARM_NEON
#include <arm_neon.h>
#endif

// clang-format off
#pragma push_macro("STBI_INCLUDE_STB_IMAGE_H")
#pragma push_macro("stbi__err")
#pragma push_macro("STB_IMAGE_IMPLEMENTATION")
#pragma push_macro("STBIDEF")
#pragma push_macro("STBI_ASSERT")
#pragma push_macro("STBI_MALLOC")
#pragma push_macro("STBI_REALLOC")
#pragma push_macro("STBI_REALLOC_SIZED")
#pragma push_macro("STBI_FREE")
#pragma push_macro("STBI_NO_STDIO")
#pragma push_macro("STBI_NO_LINEAR")
#pragma push_macro("STBI_NO_HDR")
#pragma push_macro("STBI_NO_GIF")
#pragma push_macro("STBI_NO_PIC")
#pragma push_macro("STBI_NO_PNM")
#pragma push_macro("STBI_NO_PSD")
#pragma push_macro("STBI_NO_TGA")
#undef STBI_INCLUDE_STB_IMAGE_H
#undef stbi__err
#undef STB_IMAGE_IMPLEMENTATION
#undef STBIDEF
#undef STBI_ASSERT
#undef STBI_MALLOC
#undef STBI_REALLOC
#undef STBI_REALLOC_SIZED
#undef STBI_FREE
#undef STBI_NO_STDIO
#undef STBI_NO_LINEAR
#undef STBI_NO_HDR
#undef STBI_NO_GIF
#undef STBI_NO_PIC
#undef STBI_NO_PNM
#undef STBI_NO_PSD
#undef STBI_NO_TGA

#define STB_IMAGE_IMPLEMENTATION
#define STBIDEF extern "C++" inline
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) calloc(1, size)  // a damaged file must not show old memory
#define STBI_REALLOC(block, size) ((size) > growth_limit ? nullptr : realloc(block, size))
#define STBI_FREE(block) free(block)
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_HDR
#define STBI_NO_GIF
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_NO_PSD
#define STBI_NO_TGA

namespace glassnet::stb {

/// How far a buffer may grow, so that a small picture cannot unpack to gigabytes.
inline thread_local uint64_t growth_limit = 0;

namespace {
#if __has_include("stb_image.h")
#include "stb_image.h"
#elif __has_include("../../stb_image.h")
#include "../../stb_image.h"
#elif __has_include(<stb/stb_image.h>)
#include <stb/stb_image.h>
#else
#error "Reading picture files needs stb_image.h: install it (libstb-dev), or put a copy from https://github.com/nothings/stb beside the glassnet folder."
#endif
}  // namespace
}  // namespace glassnet::stb

#pragma pop_macro("STBI_INCLUDE_STB_IMAGE_H")
#pragma pop_macro("stbi__err")
#pragma pop_macro("STB_IMAGE_IMPLEMENTATION")
#pragma pop_macro("STBIDEF")
#pragma pop_macro("STBI_ASSERT")
#pragma pop_macro("STBI_MALLOC")
#pragma pop_macro("STBI_REALLOC")
#pragma pop_macro("STBI_REALLOC_SIZED")
#pragma pop_macro("STBI_FREE")
#pragma pop_macro("STBI_NO_STDIO")
#pragma pop_macro("STBI_NO_LINEAR")
#pragma pop_macro("STBI_NO_HDR")
#pragma pop_macro("STBI_NO_GIF")
#pragma pop_macro("STBI_NO_PIC")
#pragma pop_macro("STBI_NO_PNM")
#pragma pop_macro("STBI_NO_PSD")
#pragma pop_macro("STBI_NO_TGA")
// clang-format on

#if !defined(__GNUC__) && defined(_MSC_VER)
#pragma warning(pop)
#endif
