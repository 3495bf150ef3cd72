#include "box_painter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <glassnet/vision/draw.hpp>
#include <glassnet/vision/resize.hpp>

#include "../frame/terminal.hpp"

namespace glassnet::cli {
namespace {

using Ink = Tensor<std::uint8_t>;

/// Steps of the golden angle keep the hues of nearby ids apart. All are light enough for black
/// text.
Colour colour_of(int id) {
    Colour colour{};
    for (int c = 0; c < 3; ++c) {
        const double wave = std::cos(2.39996 * id - 2 * std::numbers::pi * c / 3);
        colour[c] = static_cast<std::uint8_t>(std::clamp(190 + 130 * wave, 0.0, 255.0));
    }
    return colour;
}

Box whole(const Image& image) { return Box{0, 0, 1, 1}.scaled(image.width, image.height); }

/// The nearest whole pixels to the part of the box that is in the picture.
PixelBox pixels_of(const Box& box, const Image& image) {
    const Box part = intersection(box, whole(image));
    const auto pixel = [](double position) { return static_cast<int>(std::lround(position)); };
    const int x = pixel(part.x), y = pixel(part.y);
    return {x, y, pixel(part.right()) - x, pixel(part.bottom()) - y};
}

void write_in_black(Image& image, const Ink& ink, int left, int top) {
    for (int y = 0; y < (std::min)(ink.rows(), image.height - top); ++y)
        for (int x = 0; x < (std::min)(ink.channels(), image.width - left); ++x)
            for (int c = 0; c < 3; ++c) {
                std::uint8_t& value = image(top + y, left + x, c);
                value = static_cast<std::uint8_t>(value * (255 - ink(y, x)) / 255);
            }
}

struct Caption {
    Box place;
    Colour colour;
    Ink name, score;
};

/// Of the places along the box's top and bottom, the first that hides the least: of other captions,
/// and of the object itself if that is small.
Box place_caption(const Box& box, double width, double height, const Image& image,
                  const std::vector<Caption>& others) {
    Box best;
    double least = -1;
    for (const double y : {box.y - height, box.y, box.bottom(), box.bottom() - height})
        for (const double x : {box.x, box.right() - width}) {
            const Box place{std::round((std::max)(0.0, (std::min)(x, image.width - width))),
                            std::round((std::max)(0.0, (std::min)(y, image.height - height))),
                            width, height};
            double hidden = share_inside(box, place) > 0.25 ? place.area() : 0;
            for (const Caption& other : others) hidden += intersection(place, other.place).area();
            if (least < 0 || hidden < least) {
                least = hidden;
                best = place;
            }
        }
    return best;
}

}  // namespace

Image BoxPainter::draw(const ImageView& picture, const std::vector<Detection>& boxes,
                       Scores scores) const {
    const int longer = (std::max)(picture.width, picture.height), zoom = (319 + longer) / longer;
    Image image =
        zoom == 1 ? to_image(picture)
                  : resize(picture, zoom * picture.width, zoom * picture.height, Filter::bicubic);
    const double side = std::sqrt(whole(image).area());
    const int size = (std::max)(13, static_cast<int>(side / 42)), margin = size / 4;
    const int line = (std::max)(2, size / 6);

    std::vector<Caption> captions;
    for (const Detection& detection : boxes) {
        const Box box = detection.box.scaled(zoom, zoom);
        Caption caption{{}, colour_of(detection.id), {}, {}};
        if (scores == Scores::shown) {
            caption.score = fonts_.render(" " + decimals(detection.score, 2), size, image.width)
                                .value_or(Ink());
        }
        const int rest = caption.score.channels() + 2 * margin;
        caption.name = name_of(detection, size, (std::max)(1, image.width - rest));
        caption.place = place_caption(box, caption.name.channels() + rest, caption.name.rows(),
                                      image, captions);
        const PixelBox frame = pixels_of(box, image);
        outline_box(image, {frame.x - 1, frame.y - 1, frame.w + 2, frame.h + 2}, {0, 0, 0});
        outline_box(image, frame, caption.colour, line);
        captions.push_back(std::move(caption));
    }
    std::reverse(captions.begin(), captions.end());  // the most important ends on top
    for (const Caption& caption : captions) {
        const int left = static_cast<int>(caption.place.x) + margin;
        const int top = static_cast<int>(caption.place.y);
        fill_box(image, pixels_of(caption.place, image), caption.colour);
        write_in_black(image, caption.name, left, top);
        write_in_black(image, caption.score, left + caption.name.channels(), top);
    }
    return image;
}

Ink BoxPainter::name_of(const Detection& detection, int size, int max_width) const {
    const std::string name = printable(detection.label);
    if (std::optional<Ink> ink = fonts_.render(name, size, max_width)) return *ink;
    const std::string stand_in = "class " + std::to_string(detection.id);
    if (const std::lock_guard lock(mutex_); warned_.insert(detection.label).second) {
        warn("the name \"" + name +
             "\" cannot be drawn with the installed fonts, so drawings say \"" + stand_in + "\"");
    }
    return fonts_.render(stand_in, size, max_width).value_or(Ink());
}

}  // namespace glassnet::cli
