#include "data_source.hpp"

#include <cstdint>
#include <random>
#include <system_error>
#include <utility>
#include <vector>

#include <glassnet/io/picture_files.hpp>

#include "../frame/archive.hpp"
#include "paths.hpp"

namespace glassnet::cli {

DataSource::DataSource(const std::filesystem::path& given, const Monitor& monitor)
    : given_(given),
      path_(given),
      origin_((std::filesystem::current_path() / given).lexically_normal()) {
    for (const char* workbook : {".xlsx", ".xls", ".ods", ".numbers"}) {
        if (extension_of(given) != workbook) continue;
        throw Error(name() + ": a spreadsheet is not read as it is; save it as \"CSV UTF-8\"");
    }
    if (!is_archive(given)) return;
    try {
        unpack(monitor);
    } catch (...) {
        remove_scratch();
        throw;
    }
}

DataSource::~DataSource() { remove_scratch(); }

void DataSource::remove_scratch() const {
    std::error_code ignored;
    if (!scratch_.empty()) std::filesystem::remove_all(scratch_, ignored);
}

void DataSource::unpack(const Monitor& monitor) {
    namespace fs = std::filesystem;
    const fs::path temporary = fs::absolute(fs::temp_directory_path()).lexically_normal();
    while (scratch_.empty()) {
        const fs::path fresh = temporary / ("glassnet-" + std::to_string(std::random_device()()));
        if (fs::create_directory(fresh)) scratch_ = fresh;
    }
    fs::permissions(scratch_, fs::perms::owner_all);
    origin_ = path_ =
        scratch_ / given_.filename();  // so that messages about its pictures name it too
    fs::create_directory(path_);

    // Files are written in batches, so that a bomb of tiny ones is refused before any is made.
    std::vector<std::pair<std::string, std::string>> batch;
    std::size_t batch_bytes = 0;
    const auto write_batch = [&] {
        for (const auto& [name, content] : batch) {
            if (monitor.should_stop()) throw Stopped();
            const fs::path file = path_ / from_utf8(name);
            std::error_code shown_by_writing;
            fs::create_directories(file.parent_path(), shown_by_writing);
            write_file(file, content);
        }
        batch.clear();
        batch_bytes = 0;
    };
    // Pictures hardly shrink, so an archive that grows a hundredfold is no data set.
    const std::uintmax_t limit = 100 * fs::file_size(given_) + 100'000'000;
    read_archive(given_, static_cast<std::int64_t>(limit),
                 [&](const std::string& name, std::string content) {
                     batch_bytes += name.size() + content.size();
                     batch.emplace_back(name, std::move(content));
                     if (batch_bytes > 30'000'000) write_batch();
                 });
    write_batch();
    const FolderContents top = list_folder(path_);
    if (top.files.empty() && top.folders.size() == 1) path_ = top.folders[0];
}

std::string DataSource::name() const { return to_utf8(given_); }

std::string DataSource::shown(const std::filesystem::path& file) const {
    const std::filesystem::path within = file.lexically_relative(origin_);
    return to_utf8(within == "." ? given_ : (given_ / within).lexically_normal());
}

}  // namespace glassnet::cli
