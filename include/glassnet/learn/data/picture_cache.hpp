#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <ios>
#include <mutex>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "../../core/tensor.hpp"
#include "../../io/file.hpp"
#include "../../vision/image.hpp"

namespace glassnet {

/// Keeps pictures that have been decoded and made small, so that no epoch has to do it again. Those
/// that do not fit the memory bound go to one scratch file, which disappears with the cache. If
/// the disk is nearly full too, they are made afresh each time. The result is the same either way.
///
/// First `keep` every picture, on one thread. After that, any number of threads may fetch.
class PictureCache {
public:
    PictureCache(std::size_t memory_bytes, std::filesystem::path scratch_file)
        : room_(memory_bytes), path_(std::move(scratch_file)) {}
    PictureCache(const PictureCache&) = delete;
    PictureCache& operator=(const PictureCache&) = delete;
    ~PictureCache() {
        if (!file_.is_open()) return;
        file_.close();
        std::error_code ignored;
        if (!removed_) std::filesystem::remove(path_, ignored);
    }

    /// Returns the key with which to fetch it.
    int keep(const Image& image) { return keep({image.height, image.width, 3}, image.pixels); }
    int keep(const Tensor<float>& tensor) { return keep(tensor.shape, tensor.values); }

    Image image(int key, const std::function<Image()>& make_again) const {
        Image kept(entries_.at(key).shape[1], entries_.at(key).shape[0]);
        return fetch(key, kept.pixels) ? kept : make_again();
    }

    Tensor<float> tensor(int key, const std::function<Tensor<float>()>& make_again) const {
        Tensor<float> kept(entries_.at(key).shape);
        return fetch(key, kept.values) ? kept : make_again();
    }

    std::size_t bytes_in_memory() const { return used_; }
    std::uintmax_t bytes_on_disk() const { return written_; }

private:
    static constexpr std::uintmax_t spare_disk = std::uintmax_t{2} << 30;  // left for others

    struct Entry {
        Shape shape;
        std::string bytes = {};
        std::streamoff offset = -1;  // in the file
    };

    template <class Value>
    int keep(const Shape& shape, const std::vector<Value>& values) {
        const char* bytes = reinterpret_cast<const char*>(values.data());
        const std::size_t size = values.size() * sizeof(Value);
        Entry& entry = entries_.emplace_back(Entry{shape});
        if (size <= room_ - used_) {
            entry.bytes.assign(bytes, size);
            used_ += size;
        } else if (disk_has_room() && file_.write(bytes, static_cast<std::streamsize>(size))) {
            entry.offset = static_cast<std::streamoff>(written_);
            written_ += size;
        }
        return static_cast<int>(entries_.size()) - 1;
    }

    bool disk_has_room() {
        std::error_code error;
        const std::filesystem::path folder = std::filesystem::absolute(path_, error).parent_path();
        if (std::filesystem::space(folder, error).available < spare_disk || error) return false;
        if (!file_.is_open()) {
            // What has the name already is not ours to empty, and a link could lead anywhere.
            while (is_taken(path_)) path_ += "_";
            file_.open(path_, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
            // Where an open file may lose its name, not even a killed run leaves it behind.
            removed_ = file_.is_open() && std::filesystem::remove(path_, error);
        }
        return file_.is_open() && file_.seekp(static_cast<std::streamoff>(written_));
    }

    template <class Value>
    bool fetch(int key, std::vector<Value>& values) const {
        const Entry& entry = entries_[key];
        char* bytes = reinterpret_cast<char*>(values.data());
        const std::size_t size = values.size() * sizeof(Value);
        if (entry.offset < 0) return entry.bytes.copy(bytes, size) == size;
        const std::lock_guard lock(mutex_);
        file_.clear();
        return file_.seekg(entry.offset) && file_.read(bytes, static_cast<std::streamsize>(size));
    }

    std::size_t room_, used_ = 0;
    std::uintmax_t written_ = 0;
    std::vector<Entry> entries_;
    std::filesystem::path path_;
    bool removed_ = false;
    mutable std::fstream file_;
    mutable std::mutex mutex_;
};

}  // namespace glassnet
