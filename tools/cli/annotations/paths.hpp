#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

/// What the names of a data set's files and folders say.
namespace glassnet::cli {

/// A picture that is claimed for two splits goes to the later of these.
enum class Split { none, train, test, validation };

/// The split that a name such as "valid", "train2017", "obj_train_data" or "instances_val" stands
/// for. "field_test" stands for none.
Split split_named(const std::string& name);

/// The split of the innermost folder on this path that stands for one.
Split split_of_folder(const std::filesystem::path& folder);

/// Whether a folder's name only says what kind of file is in it, as "images" and "labels" do.
bool names_a_kind(const std::string& folder);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

/// The file's name in lower case, without its extension.
std::string stem_of(const std::filesystem::path& file);

/// A path as any system or web server wrote it, with forward slashes and without escapes.
std::filesystem::path written_path(std::string_view text);

}  // namespace glassnet::cli
