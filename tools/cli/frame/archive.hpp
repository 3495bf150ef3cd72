#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace glassnet::cli {

/// By its first bytes: a zip or a tar archive, the latter perhaps packed by gzip, bzip2 or xz.
bool is_archive(const std::filesystem::path& file);
bool starts_as_archive(std::string_view start);

/// Whether a name that a file gave us stays within its folder: no root, drive, address or "..".
bool stays_inside(std::string_view name);

/// Gets a file's path within the archive, in UTF-8 with "/" between folders, and its content.
using VisitArchived = std::function<void(const std::string&, std::string)>;

/// Unpacks one file at a time, into memory. Links and stray files are passed over. It refuses a
/// name that does not stay inside, over 1,000,000 entries, and over `byte_limit` bytes in all.
void read_archive(const std::filesystem::path& file, std::int64_t byte_limit,
                  const VisitArchived& visit);

/// A zip archive in memory, here and below, may have 20,000 entries.
void read_archive_in_memory(std::string_view bytes, std::int64_t byte_limit,
                            const VisitArchived& visit);

using Unpack = std::function<std::string()>;

/// Gets a record's name as it is stored, and may unpack it, once. Returns whether to go on.
using VisitRecord = std::function<bool(const std::string&, const Unpack&)>;

/// For a file format that is a zip archive inside, whose names never become paths.
void read_records(std::string_view bytes, std::int64_t byte_limit, const VisitRecord& visit);

/// Whether the bytes are a zip archive with such a name, before any damage.
bool has_record(std::string_view bytes, bool (*is_wanted)(const std::string& name));

}  // namespace glassnet::cli
