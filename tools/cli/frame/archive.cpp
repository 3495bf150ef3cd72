#include "archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>

#include <glassnet/io/picture_files.hpp>

#include "lazy_library.hpp"

namespace glassnet::cli {
namespace {

/// libarchive gives names in the locale's encoding, and the "C" locale has only ASCII.
class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(before_);
        if (own_) freelocale(own_);
    }

private:
    locale_t own_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t before_ = uselocale(own_);
};

[[noreturn]] void archive_failed(archive* reader) {
    const char* reason = GLASSNET_LAZY(libarchive, archive_error_string)(reader);
    throw Error(std::string("the archive cannot be unpacked") +
                (reason ? std::string(" (") + reason + ")" : "") + "; download or copy it again");
}

std::string stored_name(archive_entry* entry) {
    const char* name = GLASSNET_LAZY(libarchive, archive_entry_pathname)(entry);
    if (!name) throw Error("a name in the archive cannot be read");
    return name;
}

/// The entry's path, tidied; empty if it is no ordinary file.
std::string archived_name(archive_entry* entry) {
    std::string name = stored_name(entry);
    std::replace(name.begin(), name.end(), '\\', '/');
    if (!stays_inside(name)) throw Error("\"" + name + "\" lies outside the archive's folder");
    if (GLASSNET_LAZY(libarchive, archive_entry_filetype)(entry) != AE_IFREG ||
        GLASSNET_LAZY(libarchive, archive_entry_hardlink)(entry) != nullptr) {
        return "";
    }
    const std::filesystem::path path = from_utf8(name).lexically_normal();
    if (std::distance(path.begin(), path.end()) > 100)
        throw Error("folders are nested over 100 deep");
    return std::any_of(path.begin(), path.end(), is_stray) ? "" : path.generic_string();
}

using OpenArchive = std::function<int(archive*)>;
using VisitEntry = std::function<bool(archive_entry*, const Unpack&)>;

/// Goes on for as long as `visit` returns true.
void read_entries(const OpenArchive& open, std::int64_t byte_limit, const VisitEntry& visit) {
    const Utf8Locale locale;
    const std::unique_ptr<archive, int (*)(archive*)> owner(
        GLASSNET_LAZY(libarchive, archive_read_new)(),
        GLASSNET_LAZY(libarchive, archive_read_free));
    archive* reader = owner.get();
    GLASSNET_LAZY(libarchive, archive_read_support_filter_gzip)(reader);
    GLASSNET_LAZY(libarchive, archive_read_support_filter_bzip2)(reader);
    GLASSNET_LAZY(libarchive, archive_read_support_filter_xz)(reader);
    GLASSNET_LAZY(libarchive, archive_read_support_format_tar)(reader);
    GLASSNET_LAZY(libarchive, archive_read_support_format_zip)(reader);

    std::int64_t left = byte_limit;
    const auto expect_room = [&](std::int64_t bytes) {
        if (bytes <= left) return;
        throw Error("unpacked, it is over the limit of " + std::to_string(byte_limit) + " bytes");
    };
    // Pictures and weights hardly shrink, so a bomb shows long before its end.
    const auto expect_no_bomb = [&] {
        const auto bytes_through = GLASSNET_LAZY(libarchive, archive_filter_bytes);
        const auto unpacked = std::max<std::int64_t>(byte_limit - left, bytes_through(reader, 0));
        if (unpacked <= 100 * bytes_through(reader, -1) + 100'000'000) return;
        throw Error("it unpacks to over the limit of 100 times its size; unpack it yourself");
    };
    const auto content_of = [&](archive_entry* entry) {
        const std::int64_t stated = GLASSNET_LAZY(libarchive, archive_entry_size)(entry);
        expect_room(stated);
        std::string content;
        content.reserve(std::clamp<std::int64_t>(stated, 0, 400'000'000));
        for (std::array<char, 1 << 16> part;;) {
            const auto size =
                GLASSNET_LAZY(libarchive, archive_read_data)(reader, part.data(), part.size());
            if (size < 0) archive_failed(reader);
            if (size == 0) return content;
            expect_room(size);
            left -= size;
            expect_no_bomb();
            content.append(part.data(), size);
        }
    };

    if (open(reader) != ARCHIVE_OK) archive_failed(reader);
    for (int count = 0;; ++count) {
        archive_entry* entry = nullptr;
        const int status = GLASSNET_LAZY(libarchive, archive_read_next_header)(reader, &entry);
        if (status == ARCHIVE_EOF) return;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) archive_failed(reader);
        if (count == 1'000'000) throw Error("the archive has more than 1,000,000 entries");
        expect_no_bomb();
        if (!visit(entry, [&] { return content_of(entry); })) return;
    }
}

void read_archived_files(const OpenArchive& open, std::int64_t byte_limit,
                         const VisitArchived& visit) {
    read_entries(open, byte_limit, [&](archive_entry* entry, const Unpack& unpack) {
        const std::string name = archived_name(entry);
        std::string content = unpack();
        if (!name.empty()) visit(name, std::move(content));
        return true;
    });
}

/// libarchive reads a zip's whole directory before the first entry, so a long one is refused by
/// counting the signatures of its entries.
OpenArchive from_memory(std::string_view bytes) {
    std::size_t at = bytes.starts_with("PK") ? 0 : std::string_view::npos;
    for (int entries = 0; at != std::string_view::npos; ++entries) {
        if (entries > 20'000) throw Error("the archive has more than 20,000 entries");
        at = bytes.find("PK\x01\x02", at + 1);
    }
    return [bytes](archive* reader) {
        return GLASSNET_LAZY(libarchive, archive_read_open_memory)(reader, bytes.data(),
                                                                   bytes.size());
    };
}

}  // namespace

bool is_archive(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file)) return false;
    std::string start(262, '\0');
    open_file(file).read(start.data(), std::ssize(start));
    return starts_as_archive(start);
}

bool starts_as_archive(std::string_view start) {
    return start.starts_with("PK\x03\x04") || start.starts_with("\x1F\x8B") ||
           start.starts_with("BZh") || start.starts_with("\3757zXZ") ||
           (start.size() >= 262 && start.substr(257, 5) == "ustar");
}

bool stays_inside(std::string_view name) {
    std::string path = "/" + std::string(name) + "/";
    std::replace(path.begin(), path.end(), '\\', '/');
    const bool has_drive = name.size() > 1 && name[1] == ':';
    return !has_drive && !path.starts_with("//") && path.find("/../") == std::string::npos &&
           path.find("://") == std::string::npos && path.find('\0') == std::string::npos;
}

void read_archive(const std::filesystem::path& file, std::int64_t byte_limit,
                  const VisitArchived& visit) {
    const auto open = [&](archive* reader) {
        return GLASSNET_LAZY(libarchive, archive_read_open_filename)(reader, file.c_str(), 1 << 16);
    };
    naming_errors(to_utf8(file), [&] { read_archived_files(open, byte_limit, visit); });
}

void read_archive_in_memory(std::string_view bytes, std::int64_t byte_limit,
                            const VisitArchived& visit) {
    read_archived_files(from_memory(bytes), byte_limit, visit);
}

void read_records(std::string_view bytes, std::int64_t byte_limit, const VisitRecord& visit) {
    read_entries(from_memory(bytes), byte_limit, [&](archive_entry* entry, const Unpack& unpack) {
        return visit(stored_name(entry), unpack);
    });
}

bool has_record(std::string_view bytes, bool (*is_wanted)(const std::string& name)) {
    if (!bytes.starts_with("PK\x03\x04")) return false;
    bool found = false;
    try {
        read_records(bytes, 0, [&](const std::string& name, const Unpack&) {
            found = is_wanted(name);
            return !found;
        });
    } catch (const Error&) {
        return false;  // whoever unpacks it will say why
    }
    return found;
}

}  // namespace glassnet::cli
