#pragma once

#include <filesystem>
#include <string>

#include <glassnet/learn/monitor.hpp>

namespace glassnet::cli {

/// The data that the user named. An archive is unpacked into a private temporary folder, which goes
/// away with this object; nothing is ever written beside the data.
class DataSource {
public:
    explicit DataSource(const std::filesystem::path& given, const Monitor& monitor = {});
    DataSource(const DataSource&) = delete;
    DataSource& operator=(const DataSource&) = delete;
    ~DataSource();

    /// The folder or file to read.
    const std::filesystem::path& path() const { return path_; }

    /// As the user wrote it.
    std::string name() const;

    /// One of its files, by its absolute path, as the user knows it: "export.zip/train/1.xml".
    std::string shown(const std::filesystem::path& file) const;

private:
    void unpack(const Monitor& monitor);
    void remove_scratch() const;

    std::filesystem::path given_, path_, scratch_;
    std::filesystem::path origin_;  // where `given_` is, as an absolute path
};

}  // namespace glassnet::cli
