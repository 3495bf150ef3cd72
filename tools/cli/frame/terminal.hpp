#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <glassnet/io/text.hpp>

namespace glassnet::cli {

// Any thread may call the first three.

/// Writes to standard output at once. Throws if that fails, as on a full disk.
void print(std::string_view text);

/// Writes "glassnet: MESSAGE" to standard error. It may have several lines, and hold users' text.
void warn(std::string_view message);

/// Shows one line at the foot of the terminal, below all other output, until the next call.
/// An empty line removes it. Does nothing unless standard error is a terminal.
void show_status(std::string_view line);

using glassnet::printable;

/// How many of a terminal's columns UTF-8 text takes: none for a Thai mark, two for a Chinese sign.
int columns_of(std::string_view text);

/// `text` filled with spaces to `width` columns: on the right, or on the left if negative.
std::string padded(const std::string& text, int width);

/// For example "0.92" for (0.9229, 2).
std::string decimals(double value, int places);

/// For example "3,504,872".
std::string with_commas(std::int64_t count);

}  // namespace glassnet::cli
