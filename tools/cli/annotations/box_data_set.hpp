#pragma once

#include <filesystem>
#include <string>

#include <glassnet/learn/boxes/boxed_pictures.hpp>
#include <glassnet/learn/monitor.hpp>

#include "data_source.hpp"
#include "layout.hpp"

namespace glassnet::cli {

/// How the name of the picture with a run's labelled samples ends. It is never taken for data.
inline constexpr const char* samples_ending = ".samples.jpg";

/// A data set with boxes, divided as its author divided it. Both parts have the same classes.
struct BoxDataSet {
    /// Its training split; or all of it, if it has no other.
    BoxedPictures train;
    /// Its validation split, or else its test split. It may be empty.
    BoxedPictures validation;

    const BoxedPictures& for_evaluation() const {
        return validation.size() > 0 ? validation : train;
    }
};

/// `images`, unless it is empty, is another folder in which to look for the pictures.
BoxDataSet read_box_data_set(const DataSource& source, const BoxLayout& layout,
                             const std::filesystem::path& images = {}, const Monitor& monitor = {});

}  // namespace glassnet::cli
