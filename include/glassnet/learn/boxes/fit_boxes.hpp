#pragma once

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../../core/finite.hpp"
#include "../../io/image_header.hpp"
#include "boxed_pictures.hpp"

/// Holds each annotation against the picture that it describes. Afterwards the boxes are in the
/// upright picture's pixels and have an area, and whatever was odd is among the set's `doubts`.
namespace glassnet {

/// A box of the stored picture, in the upright one. Both are in fractions. See io/exif.hpp.
inline Box upright(Box box, int orientation) {
    const int o = orientation;
    if (o == 2 || o == 3 || o == 7 || o == 8) box.x = 1 - box.right();
    if (o == 3 || o == 4 || o == 6 || o == 7) box.y = 1 - box.bottom();
    return swaps_axes(o) ? Box{box.y, box.x, box.h, box.w} : box;
}

namespace fitting {

inline std::string size_text(double width, double height) {
    return std::to_string(std::llround(width)) + " x " + std::to_string(std::llround(height));
}

/// Allows for a hand that slipped over the edge.
inline bool lies_within(const Box& box, double width, double height) {
    const double slack = 2 + 0.02 * std::fmax(width, height);
    return box.x >= -slack && box.y >= -slack && box.right() <= width + slack &&
           box.bottom() <= height + slack;
}

inline bool all_within(const BoxedExample& example, double width, double height) {
    return std::all_of(example.objects.begin(), example.objects.end(),
                       [&](const Truth& one) { return lies_within(one.box, width, height); });
}

inline bool is_swapped(const BoxedExample& example, const ImageHeader& picture) {
    return example.width != example.height && example.width == picture.height() &&
           example.height == picture.width();
}

/// Width and height come swapped from two kinds of tool. Label Studio shows a phone's portrait
/// upright, and only notes its size wrongly. Others ignore EXIF, and show it lying on its side.
/// One picture may fit both stories, so the boxes of the whole set vote.
inline bool was_labelled_sideways(const BoxedPictures& data,
                                  const std::vector<ImageHeader>& pictures) {
    int votes = 0;
    for (int i = 0; i < data.size(); ++i) {
        const BoxedExample& example = data.examples[i];
        if (!is_swapped(example, pictures[i])) continue;
        votes += all_within(example, example.width, example.height);
        votes -= all_within(example, example.height, example.width);
    }
    return votes > 0;
}

/// Returns what was odd, or nothing.
inline std::string to_pixels(BoxedExample& example, const ImageHeader& picture, bool sideways) {
    const double width = picture.width(), height = picture.height();
    const auto rescale = [&](int orientation) {
        for (Truth& object : example.objects) {
            const Box fractions = object.box.scaled(1 / example.width, 1 / example.height);
            object.box = upright(fractions, orientation).scaled(width, height);
            if (object.area) *object.area *= width * height / (example.width * example.height);
        }
    };
    const bool noted = example.width > 0 && example.height > 0;
    if (!noted || (example.width == width && example.height == height)) return "";
    if (example.width == 1 && example.height == 1) {
        rescale(1);
        return "";
    }
    const std::string sizes = "it says " + size_text(example.width, example.height) +
                              ", but the picture is " + size_text(width, height);
    if (is_swapped(example, picture)) {
        const bool turns = sideways && swaps_axes(picture.orientation);
        if (turns) rescale(picture.orientation);
        return sizes + ": width and height are swapped; " +
               (turns ? "turned the boxes upright with the picture" : "kept the boxes as they are");
    }
    if (!all_within(example, example.width, example.height)) {
        return sizes + "; kept the boxes as they are";
    }
    rescale(1);
    return sizes + "; scaled the boxes to fit";
}

inline void mend_boxes(BoxedPictures& data, BoxedExample& example) {
    std::set<std::tuple<int, double, double, double, double, double>> seen;
    std::vector<Truth> kept;
    for (Truth object : example.objects) {
        Box& box = object.box;
        const auto doubt = [&](const char* text) {
            data.doubt(example, "a box of \"" + data.classes.at(object.id - 1) + "\" " + text);
        };
        const bool is_number = is_finite(box.right() * box.bottom() * box.area());
        if (is_number && (box.w < 0 || box.h < 0)) {
            doubt("has its corners reversed; put them in order");
            box = {std::fmin(box.x, box.right()), std::fmin(box.y, box.bottom()), std::abs(box.w),
                   std::abs(box.h)};
        }
        if (!is_number || box.w < 0.01 || box.h < 0.01) {
            doubt("has no area; left it out");
        } else if (share_inside(box, {0, 0, example.width, example.height}) < 0.05) {
            doubt("lies outside the picture; left it out");
        } else if (!seen.emplace(object.id, box.x, box.y, box.w, box.h, object.area.value_or(0))
                        .second) {
            doubt("is there twice; kept one");
        } else {
            if (!lies_within(box, example.width, example.height)) doubt("reaches past the edge");
            kept.push_back(object);
        }
    }
    example.objects = std::move(kept);
}

}  // namespace fitting

/// `pictures[i]` describes example i's file, and is 0 x 0 if that cannot be read. A picture that
/// loses all its boxes is left out: it probably does show an object, so it is no background.
inline BoxedPictures fit_boxes(BoxedPictures data, const std::vector<ImageHeader>& pictures) {
    const bool sideways = fitting::was_labelled_sideways(data, pictures);
    std::vector<BoxedExample> kept;
    for (int i = 0; i < data.size(); ++i) {
        BoxedExample& example = data.examples[i];
        if (pictures[i].width() == 0) example.objects.clear();  // its reader will name it
        const bool had_objects = !example.objects.empty();
        if (had_objects) {
            const std::string odd = fitting::to_pixels(example, pictures[i], sideways);
            if (!odd.empty()) data.doubt(example, odd);
        }
        example.width = pictures[i].width();
        example.height = pictures[i].height();
        fitting::mend_boxes(data, example);
        if (!had_objects || !example.objects.empty()) kept.push_back(std::move(example));
    }
    data.examples = std::move(kept);
    return data;
}

}  // namespace glassnet
