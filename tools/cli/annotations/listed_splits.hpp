#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "annotation.hpp"
#include "layout.hpp"
#include "paths.hpp"
#include "picture_finder.hpp"

namespace glassnet::cli {

/// For each of the finder's pictures, the split that a list gives it, if any does: VOC's
/// ImageSets/Main/val.txt, Darknet's and CVAT's train.txt, or the entries of a data.yaml.
std::vector<Split> listed_splits(const BoxLayout& layout, const PictureFinder& finder,
                                 const std::map<std::filesystem::path, YoloSettings>& yolo);

}  // namespace glassnet::cli
