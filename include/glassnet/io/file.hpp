#pragma once

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <new>
#include <string>
#include <string_view>
#include <system_error>

#include "../core/error.hpp"
#include "flush_to_disk.hpp"

/// Reading and writing whole files. Bytes travel as `std::string` and `std::string_view`.
namespace glassnet {

inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// For a `catch` block: throws what was caught again, so that an `Error` begins with `name`.
[[noreturn]] inline void rethrow_naming(const std::string& name) {
    try {
        throw;
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with(name + ": ")) throw;
        throw Error(name + ": " + error.what());
    } catch (const std::bad_alloc&) {
        throw Error(name + ": there is not enough memory for it");
    }
}

/// Runs `action`, and sees to it that any `Error` begins with the name of the file that caused it.
template <class Action>
auto naming_errors(const std::string& name, const Action& action) {
    try {
        return action();
    } catch (...) {
        rethrow_naming(name);
    }
}

/// Why the last call to the system failed, such as "No space left on device".
inline std::string system_reason() { return std::generic_category().message(errno); }

/// Whether anything has this name, be it a link that leads nowhere.
inline bool is_taken(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

inline std::ifstream open_file(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        throw Error(to_utf8(path) + ": this is a folder; give a file inside it");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Error(to_utf8(path) + ": cannot open it: " + system_reason());
    return file;
}

/// All the bytes of a file or a pipe. More than `limit` are refused.
inline std::string read_file(const std::filesystem::path& path, std::size_t limit = 2'000'000'000) {
    std::ifstream file = open_file(path);
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    const std::uintmax_t pipe_step = 1 << 16;
    std::string bytes;
    for (auto step = unknown || size == 0 ? pipe_step : size; file.peek() != EOF;
         step = pipe_step) {
        const std::size_t had = bytes.size();
        if (step > limit - had) {
            throw Error(to_utf8(path) + ": the file is over the limit of " + std::to_string(limit) +
                        " bytes");
        }
        naming_errors(to_utf8(path), [&] { bytes.resize(had + static_cast<std::size_t>(step)); });
        file.read(&bytes[had], static_cast<std::streamsize>(step));
        bytes.resize(had + static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) throw Error(to_utf8(path) + ": cannot read it: " + system_reason());
    return bytes;
}

/// An unused, hidden name in the same folder, from where a file can be renamed in one step.
inline std::filesystem::path partial_file_beside(const std::filesystem::path& path) {
    static std::atomic<unsigned> names_given;
    using Clock = std::filesystem::file_time_type::clock;  // which needs no <chrono>
    const auto now = static_cast<long long>(Clock::now().time_since_epoch().count());
    return path.parent_path() / from_utf8(".glassnet-" + std::to_string(now) + "-" +
                                          std::to_string(names_given++) + ".partial");
}

enum class Writing {
    /// What the user asked for by name. A link is followed, and an old file only gives way to one
    /// that is on the disk, so even a power cut leaves one of the two.
    result,
    /// A drawing or a report, which can be made again. The program made up its name, so a link of
    /// that name is replaced: it could lead anywhere.
    by_product,
};

/// Writes a new file beside `path`, then renames it. So a full disk or a killed program leaves the
/// old file whole, and a reader never sees half a file.
inline void write_file(const std::filesystem::path& path, std::string_view bytes,
                       Writing kind = Writing::result) {
    namespace fs = std::filesystem;
    const std::string failed = to_utf8(path) + ": cannot write it: ";
    const bool is_result = kind == Writing::result;
    std::error_code problem;
    const fs::file_status old =
        is_result ? fs::status(path, problem) : fs::symlink_status(path, problem);
    const bool replaces = fs::is_regular_file(old);
    if (fs::exists(old) && !replaces && !fs::is_symlink(old)) {
        throw Error(failed + "it is a folder or a device; give the name of a file");
    }
    const fs::path target = replaces ? fs::canonical(path, problem) : path;

    const fs::path partial = partial_file_beside(target);
    std::ofstream file(partial, std::ios::binary);
    if (!file) throw Error(failed + system_reason());
    if (replaces) fs::permissions(partial, old.permissions(), problem);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    const bool written = file && (!replaces || !is_result || flush_to_disk(partial));
    if (written) fs::rename(partial, target, problem);
    if (written && !problem) return;
    const std::string reason = written ? problem.message() : system_reason();
    fs::remove(partial, problem);
    throw Error(failed + reason);
}

}  // namespace glassnet
