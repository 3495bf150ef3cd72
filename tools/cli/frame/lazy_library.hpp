#pragma once

// Loading the libraries below takes longer than a whole pass of the network, and most
// runs need none of them. So on Linux they are not linked, but opened by the first call:
//
//   CURL* handle = GLASSNET_LAZY(libcurl, curl_easy_init)();

namespace glassnet::cli {

inline constexpr const char* libarchive = "libarchive.so.13";
inline constexpr const char* libcrypto = "libcrypto.so.3";
inline constexpr const char* libcurl = "libcurl.so.4";
inline constexpr const char* libheif = "libheif.so.1";
inline constexpr const char* libwebp = "libwebp.so.7";
inline constexpr const char* libwebpdemux = "libwebpdemux.so.2";

/// Throws if the library is not installed.
void* find_function(const char* library, const char* name);

}  // namespace glassnet::cli

#ifdef __linux__
#define GLASSNET_LAZY(library, function)                                                      \
    ([] {                                                                                     \
        static void* const lazy_address = ::glassnet::cli::find_function(library, #function); \
        return reinterpret_cast<decltype(&::function)>(lazy_address);                         \
    }())
#else
#define GLASSNET_LAZY(library, function) (&::function)
#endif
