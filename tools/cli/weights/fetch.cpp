#include "fetch.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <map>

#include <glassnet/io/file.hpp>

#include "../frame/terminal.hpp"
#include "convert.hpp"
#include "download.hpp"

namespace glassnet::cli {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool is_file(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_regular_file(path, unreadable);
}

/// Makes the folder if need be.
bool is_writable(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    return !error && faccessat(AT_FDCWD, folder.c_str(), W_OK, AT_EACCESS) == 0;
}

fs::path writable_folder(const Cache& cache) {
    for (const fs::path& folder : cache.folders) {
        if (is_writable(folder)) return folder;
    }
    throw Error("there is no cache folder to write to; set GLASSNET_CACHE to one");
}

std::string download_checked(const Cache& cache, const CatalogueEntry& entry,
                             const PublishedFile& file) {
    const std::string from =
        cache.mirror.empty() ? entry.address : cache.mirror + "/" + entry.name + "/";
    warn("downloading " + from + file.name);
    try {
        std::string content = download(from + file.name, {.bytes = file.bytes});
        if (file.matches(content)) return content;
        throw Error(from + file.name + ": its SHA-256 checksum is " + sha256(content) + ", not " +
                    file.sha256 + ", so it was not kept");
    } catch (const Error& error) {
        throw Error(std::string(error.what()) +
                    "\nCheck the connection and try again, or download\n  " + entry.address +
                    file.name + "\nsome other way, and save it as\n  " +
                    (cache.folders.front() / entry.name / file.name).string());
    }
}

/// One of the publisher's files, from the cache if a sound copy is there.
std::string obtain(const Cache& cache, const CatalogueEntry& entry, const PublishedFile& file) {
    for (const fs::path& folder : cache.folders) {
        const fs::path path = folder / entry.name / file.name;
        if (is_file(path)) {
            std::string content = read_file(path);
            if (file.matches(content)) return content;
            warn(path.string() + ": its checksum is not the published one, so it is passed over");
        }
        // Without a folder around it, only a checksum can say which model a file belongs to.
        if (!file.sha256.empty() && is_file(folder / file.name)) {
            std::string content = read_file(folder / file.name);
            if (file.matches(content)) return content;
        }
    }
    return download_checked(cache, entry, file);
}

}  // namespace

Cache Cache::from_environment() {
    Cache cache{{}, variable("GLASSNET_MIRROR")};
    while (cache.mirror.ends_with('/')) cache.mirror.pop_back();
    if (const fs::path chosen = variable("GLASSNET_CACHE"); !chosen.empty()) {
        cache.folders.push_back(chosen);
        if (is_writable(chosen)) return cache;
    }
    if (const fs::path caches = variable("XDG_CACHE_HOME"); !caches.empty()) {
        cache.folders.push_back(caches / "glassnet");
    } else if (const fs::path home = variable("HOME"); !home.empty()) {
        cache.folders.push_back(home / ".cache/glassnet");
    }
    return cache;
}

fs::path Cache::find(const CatalogueEntry& entry) const {
    for (const fs::path& folder : folders) {
        if (fs::path path = folder / (entry.name + ".safetensors"); is_file(path)) return path;
    }
    return {};
}

fs::path Cache::fetch(const CatalogueEntry& entry) const {
    fs::path model = writable_folder(*this) / (entry.name + ".safetensors");
    std::map<std::string, std::string> files;
    for (const PublishedFile& file : entry.files) {
        if (!file.optional) files[file.name] = obtain(*this, entry, file);
    }
    const std::string& first = files.at(entry.files.front().name);
    convert_checkpoint(is_packed_checkpoint(first)
                           ? unpack_checkpoint(entry.name, first)
                           : checkpoint_in_memory(entry.name, std::move(files)),
                       {.like = &entry, .origin = entry.origin()}, model);
    warn("saved " + model.string() + "\nLicence: " + entry.licence);
    return model;
}

fs::path Cache::fetch_original(const CatalogueEntry& entry) const {
    fs::path folder = writable_folder(*this) / entry.name;
    for (const PublishedFile& file : entry.files) {
        const std::string content = obtain(*this, entry, file);
        fs::create_directories(folder);
        write_file(folder / file.name, content);
    }
    return folder;
}

fs::path resolve_model(const std::string& file_or_name) {
    if (is_file(file_or_name)) return file_or_name;
    if (const CatalogueEntry* entry = find_entry(file_or_name)) {
        const Cache cache = Cache::from_environment();
        const fs::path kept = cache.find(*entry);
        return kept.empty() ? cache.fetch(*entry) : kept;
    }
    if (fs::is_directory(file_or_name)) {
        throw Error(file_or_name +
                    ": this is a folder, not a model file; if it holds published "
                    "weights, run `glassnet convert` on it first");
    }
    throw Error(file_or_name + ": there is no such model file, and the catalogue has only " +
                catalogue_names());
}

}  // namespace glassnet::cli
