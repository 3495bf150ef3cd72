#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include <glassnet/detect/detection.hpp>
#include <glassnet/vision/image.hpp>

#include "fonts.hpp"

namespace glassnet::cli {

/// Labelled boxes have no score to show.
enum class Scores { shown, hidden };

/// Draws boxes with their names, in a colour for each class. Any threads may share it.
class BoxPainter {
public:
    /// Boxes are in the picture's pixels, the most important first. Lines and letters grow with the
    /// picture, and one under 320 pixels is enlarged to make room for them.
    Image draw(const ImageView& picture, const std::vector<Detection>& boxes,
               Scores scores = Scores::shown) const;

private:
    /// A name that cannot be drawn becomes "class 3", with one warning.
    Tensor<std::uint8_t> name_of(const Detection& detection, int size, int max_width) const;

    Fonts fonts_;
    mutable std::mutex mutex_;
    mutable std::set<std::string> warned_;
};

}  // namespace glassnet::cli
