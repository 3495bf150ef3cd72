#pragma once

#include <string>
#include <vector>

#include "../../core/error.hpp"
#include "../data/labelled_pictures.hpp"
#include "boxed_pictures.hpp"

/// A picture without boxes may show no object, and then it teaches what background looks like. Or
/// nobody has labelled it yet, and then it would teach that the objects are background.
namespace glassnet {

enum class Unlabelled {
    ask,           ///< Background while they are few; otherwise an error that asks.
    background,    ///< They show no object.
    skip_missing,  ///< Those with an empty annotation are background; the others are left out.
    skip,          ///< All are left out.
};

struct PicturesWithoutBoxes {
    int empty = 0, missing = 0, of = 0;

    explicit PicturesWithoutBoxes(const BoxedPictures& data) : of(data.size()) {
        for (const BoxedExample& example : data.examples) {
            if (example.objects.empty()) ++(example.has_annotation ? empty : missing);
        }
    }

    /// A missing file is the likelier sign of unfinished work, so fewer of those are trusted.
    bool dominate() const {
        return 2 * (empty + missing) > of || (missing >= 10 && 4 * missing > of);
    }

    std::string text() const {
        return std::to_string(empty + missing) + " of " + counted(of, "picture") +
               " without boxes: " + std::to_string(empty) + " with an empty annotation, " +
               std::to_string(missing) + " with no annotation file";
    }
};

inline void settle_unlabelled(BoxedPictures& data, Unlabelled rule) {
    const PicturesWithoutBoxes bare(data);
    if (rule == Unlabelled::ask && bare.dominate()) {
        throw Error(data.source + ": " + bare.text() +
                    ". Do they show no object, or has nobody labelled them yet? Say which:\n"
                    "  --unlabelled background     they show no object\n"
                    "  --unlabelled skip-missing   leave out those with no annotation file\n"
                    "  --unlabelled skip           leave out all of them");
    }
    std::erase_if(data.examples, [&](const BoxedExample& example) {
        if (!example.objects.empty()) return false;
        return rule == Unlabelled::skip ||
               (rule == Unlabelled::skip_missing && !example.has_annotation);
    });
}

}  // namespace glassnet
