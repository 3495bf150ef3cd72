#pragma once

#include <string_view>

/// Formats that `convert` recognises but does not read.
namespace glassnet::cli {

/// A .keras file, which is a zip archive.
bool is_keras_zip(std::string_view content);

/// Throws, with the steps that turn such a file into one that we do read.
void refuse_keras_and_tflite(std::string_view content);

}  // namespace glassnet::cli
