#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include <glassnet/io/classifier_model.hpp>
#include <glassnet/io/detector_model.hpp>

#include "../weights/convert.hpp"
#include "convolutions.hpp"

namespace glassnet::cli {

struct BuiltModel {
    std::variant<ClassifierModel, DetectorModel> model;
    std::vector<std::string> notes;  ///< What was decided for the user, who must be told.

    /// Writes the model file, and shows the notes.
    void save(const std::filesystem::path& output) const;
};

/// MobileNetV2, with or without its classifier, or SSDLite. Anything else is refused.
BuiltModel build_model(const ConvolutionList& list, const Hints& hints);

}  // namespace glassnet::cli
