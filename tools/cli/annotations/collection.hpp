#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "class_names.hpp"
#include "data_source.hpp"
#include "layout.hpp"
#include "paths.hpp"
#include "picture_finder.hpp"
#include "yolo_settings.hpp"

namespace glassnet::cli {

/// Reads a layout's annotation files, and gives each annotation to its picture.
class Collection {
public:
    struct Entry {
        Annotation annotation;
        std::string place;  ///< For messages.
        Split split;        ///< As the annotation's own path says.
        int closeness;
        bool broken = false;
    };

    std::vector<std::optional<Entry>> entries;  ///< One for each of the finder's pictures.
    std::vector<std::string> doubts;
    ClassNames classes;
    YoloSettingsFinder yolo;

    /// Throws if a tenth of the annotations are broken or have no picture.
    Collection(const DataSource& source, const BoxLayout& layout, const PictureFinder& finder,
               const Monitor& monitor);

private:
    void read_coco(const std::filesystem::path& file);
    void read_for_one_picture(const std::filesystem::path& file);
    Annotation parse(const std::filesystem::path& file);
    void attach(Entry entry, const PictureFinder::Match& match);
    void expect_mostly_sound() const;

    const DataSource& source_;
    const BoxLayout& layout_;
    const PictureFinder& finder_;
    std::size_t count_ = 0;
    std::vector<std::string> broken_, homeless_, misnumbered_;
};

}  // namespace glassnet::cli
