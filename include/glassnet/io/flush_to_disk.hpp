#pragma once

#include <fcntl.h>

#include <cerrno>
#include <filesystem>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <unistd.h>
#endif

namespace glassnet {

/// Waits until the system has handed a closed file's bytes to the disk, which standard C++ cannot
/// ask for. False if the disk failed or is full; a file system that cannot wait is no failure.
inline bool flush_to_disk(const std::filesystem::path& path) {
#ifdef _WIN32
    int file = -1;
    _wsopen_s(&file, path.c_str(), _O_WRONLY, _SH_DENYNO, 0);
    const auto flush = _commit, release = _close;
#else
    const int file = ::open(path.c_str(), O_RDONLY);
    const auto flush = ::fsync, release = ::close;
#endif
    if (file < 0) return true;
    const int reason = flush(file) == 0 ? 0 : errno;
    release(file);
    errno = reason;
    return reason == 0 || reason == EINVAL || reason == ENOTSUP || reason == ENOSYS;
}

}  // namespace glassnet
