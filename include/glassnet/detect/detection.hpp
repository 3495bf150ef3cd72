#pragma once

#include <optional>
#include <string>

#include "box.hpp"

namespace glassnet {

/// What a detector says is there.
struct Detection {
    int id = 0;  ///< The class, counted from 1. For the COCO detector, COCO's category id.
    std::string label;
    float score = 0;  ///< From 0 to 1.
    Box box;

    bool operator==(const Detection&) const = default;
};

/// What is really there.
struct Truth {
    int id = 0;  ///< The class, counted from 1.
    Box box;

    /// A region of objects that were not labelled one by one. A detector is neither praised nor
    /// blamed for what it finds there.
    bool crowd = false;

    /// The pixels that the object covers, if known. It sorts objects into small, medium and large.
    std::optional<double> area = std::nullopt;
};

}  // namespace glassnet
