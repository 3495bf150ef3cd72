#pragma once

#include <filesystem>
#include <vector>

#include <glassnet/learn/data/splits.hpp>

#include "../frame/model_options.hpp"

/// What `teach` and `train` have in common on the command line.
namespace glassnet::cli {

/// --output, --val and --seed, followed by a command's own options.
std::vector<Option> with_data_options(const std::vector<Option>& own);

SplitOptions split_options(const Arguments& arguments);

/// The output, which is none of the data.
std::filesystem::path checked_output(const Arguments& arguments);

/// The file of the model to start from, fetched if need be, which is not the output.
std::filesystem::path start_model_file(const ModelOptions& options,
                                       const std::filesystem::path& output);

}  // namespace glassnet::cli
