#pragma once

namespace glassnet::cli {

/// Asks for the start of the heap in pages of 2 MB, where the system gives them. Loading a model
/// touches 7,000 ordinary pages, and their faults would be two fifths of the time to a first
/// answer.
void use_large_pages();

}  // namespace glassnet::cli
