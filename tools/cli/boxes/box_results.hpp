#pragma once

#include <filesystem>
#include <string>

#include <glassnet/learn/boxes/box_evaluation.hpp>
#include <glassnet/learn/boxes/boxed_pictures.hpp>

#include "../frame/json_lines.hpp"

namespace glassnet::cli {

/// COCO's figures, the rule by which they were measured, and each class's AP.
std::string box_evaluation_text(const BoxEvaluation& evaluation);
JsonValue box_evaluation_json(const BoxEvaluation& evaluation);

/// Draws a few of the pictures with their labelled boxes, which are in pixels, on one sheet.
void write_samples(const std::filesystem::path& file, const BoxedPictures& data);

}  // namespace glassnet::cli
