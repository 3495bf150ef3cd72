#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace glassnet::cli {

struct DownloadOptions {
    std::int64_t bytes = 0;  ///< The file's size, if it is known. No more is ever accepted.
    int attempts = 4;
    std::chrono::milliseconds first_pause{500};  ///< It doubles with each attempt.
};

/// The file at an HTTP or HTTPS address, with a progress bar. It is kept in memory, so nothing is
/// left behind by a failure or by Ctrl-C. Failures that may pass are tried again.
std::string download(const std::string& address, const DownloadOptions& options = {});

/// As 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);

}  // namespace glassnet::cli
