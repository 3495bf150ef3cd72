#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "../../vision/resize.hpp"
#include "../boxes/boxed_pictures.hpp"
#include "html.hpp"

namespace glassnet::html {

/// A picture with boxes over it, in SVG. Boxes are given in the pixels of the example's file.
class BoxesPicture {
public:
    /// `copy` may have any size and shape.
    BoxesPicture(const BoxedExample& example, const Image& copy)
        : scale_(side / std::fmax(example.width, example.height)),
          width_(scale_ * example.width),
          height_(scale_ * example.height) {
        const Image shown = resize(copy, (std::min)(copy.width, static_cast<int>(width_) + 1),
                                   (std::min)(copy.height, static_cast<int>(height_) + 1));
        svg_ = tag("image", "",
                   "preserveAspectRatio=none width=" + fixed(width_, 1) +
                       " height=" + fixed(height_, 1) + " href=\"data:image/png;base64," +
                       base64(to_png(shown)) + "\"");
    }

    /// The name is written where there is room for it, and otherwise shows under the pointer.
    void add(const Box& pixels, const std::string& colour, const std::string& name,
             bool dashed = false) {
        const Box box = pixels.scaled(scale_, scale_);
        svg_ +=
            tag("rect", tag("title", escape(name)),
                "x=" + fixed(box.x, 1) + " y=" + fixed(box.y, 1) + " width=" + fixed(box.w, 1) +
                    " height=" + fixed(box.h, 1) + " fill=transparent stroke=" + colour +
                    (dashed ? " stroke-width=1.2 stroke-dasharray=\"4 3\"" : " stroke-width=2"));
        if (dashed || box.w < 40) return;
        names_ += tag("text", escape(name),
                      "x=" + fixed(box.x + 4, 1) + " y=" + fixed(box.y + 14, 1) +
                          " style=\"font-weight:600;paint-order:stroke;stroke:#000;stroke-width:3;"
                          "stroke-linejoin:round;fill:" +
                          colour + "\"");
    }

    std::string figure(const std::string& caption, const std::string& file) const {
        const std::string frame =
            "role=img style=\"max-height:320px;margin-bottom:6px\" viewBox=\"0 0 " +
            fixed(width_, 1) + " " + fixed(height_, 1) + "\"";
        return tag("figure", tag("svg", svg_ + names_, frame) +
                                 tag("figcaption",
                                     tag("span", escape(caption)) + tag("small", escape(file))));
    }

private:
    static constexpr double side = 320;

    double scale_, width_, height_;
    std::string svg_, names_;
};

inline std::string boxes_gallery(const std::string& figures_html) {
    return tag("div", figures_html,
               "class=gallery style=\"grid-template-columns:repeat(auto-fill,minmax(260px,1fr))\"");
}

}  // namespace glassnet::html
