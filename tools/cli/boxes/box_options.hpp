#pragma once

#include <optional>
#include <vector>

#include <glassnet/learn/boxes/unlabelled.hpp>

#include "../annotations/box_data_set.hpp"
#include "../frame/command.hpp"

/// What `train` and `evaluate` have in common for data with boxes.
namespace glassnet::cli {

/// A command's own options, followed by --images and --unlabelled.
std::vector<Option> with_box_options(std::vector<Option> own);

Unlabelled unlabelled_rule(const Arguments& arguments);

/// Unpacks the data if it is an archive. Ctrl-C then stops cleanly, so that nothing is left behind.
DataSource open_data(const std::filesystem::path& path, const Monitor& monitor);

/// The layout if the data has boxes. If not, the options above are refused.
std::optional<BoxLayout> box_layout_of(const DataSource& source, const Arguments& arguments);

BoxDataSet read_boxes(const DataSource& source, const BoxLayout& layout, const Arguments& arguments,
                      const Monitor& monitor);

/// An error that lists a classifier's layouts goes on to list a detector's.
[[noreturn]] void rethrow_with_all_layouts(const Error& error);

}  // namespace glassnet::cli
