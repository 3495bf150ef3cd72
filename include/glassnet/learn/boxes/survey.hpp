#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "../../detect/anchors.hpp"
#include "detector_data.hpp"
#include "unlabelled.hpp"

/// What a user should know about the data before any time is spent on it.
namespace glassnet {

/// Up to `wanted` examples that have objects, spread evenly over the set.
inline std::vector<int> sample_examples(const BoxedPictures& data, std::size_t wanted = 6) {
    std::vector<int> labelled, chosen;
    for (int i = 0; i < data.size(); ++i) {
        if (!data.examples[i].objects.empty()) labelled.push_back(i);
    }
    wanted = (std::min)(wanted, labelled.size());
    for (std::size_t k = 0; k < wanted; ++k)
        chosen.push_back(labelled[k * labelled.size() / wanted]);
    return chosen;
}

/// Ten doubts are enough to show what is wrong.
inline void note_doubts(const std::vector<std::string>& doubts, const Monitor& monitor) {
    for (std::size_t d = 0; d < doubts.size() && d < 10; ++d) monitor.note(doubts[d]);
    if (doubts.size() > 10) monitor.note("and " + counted(doubts.size() - 10, "more doubt"));
}

struct Survey {
    std::string description;
    std::vector<std::string> remarks;  ///< On the set as a whole.
    std::vector<std::string> doubts;   ///< On single files.

    Survey(const DetectorData& data, const Anchors& anchors, int input_width, int input_height)
        : description(data.description), doubts(data.train.doubts) {
        doubts.insert(doubts.end(), data.validation.doubts.begin(), data.validation.doubts.end());
        const std::vector<int> counts = data.train.objects_by_class();
        std::vector<std::string> classes;
        classes.reserve(counts.size());
        for (std::size_t c = 0; c < counts.size(); ++c) {
            classes.push_back(data.train.classes[c] + " " + std::to_string(counts[c]));
        }
        remarks.push_back("boxes to learn from: " + first_few(classes, 20));
        if (const PicturesWithoutBoxes bare(data.train); bare.empty + bare.missing > 0) {
            remarks.push_back(bare.text() + "; they count as background");
        }
        remarks.push_back("the network sees " + std::to_string(input_width) + " x " +
                          std::to_string(input_height) + " pixels, with " +
                          counted(anchors.boxes.size(), "anchor") + "; " +
                          too_small(data.train, anchors, 1.0 * input_width * input_height));
    }

    void tell(const Monitor& monitor) const {
        monitor.note(description);
        for (const std::string& remark : remarks) monitor.note(remark);
        note_doubts(doubts, monitor);
    }

private:
    /// A box inside an anchor has IoU = its area / the anchor's. Below a quarter it is still given
    /// one, but is seldom found; nor is a box of under 8 pixels a side, whatever the anchors.
    static std::string too_small(const BoxedPictures& data, const Anchors& anchors, double pixels) {
        double smallest = 1;
        for (const Box& anchor : anchors.boxes) smallest = (std::min)(smallest, anchor.area());
        const double limit = (std::max)(smallest / 4, 8 * 8 / pixels);
        std::vector<std::string> files;
        int count = 0;
        for (const BoxedExample& example : data.examples) {
            const int before = count;
            for (const Truth& object : example.in_fractions()) {
                count += !object.crowd && object.box.area() < limit;
            }
            if (count > before) files.push_back(example.name);
        }
        if (count == 0) return "no box is too small for them";
        return std::to_string(count) + " of " + std::to_string(data.object_count()) +
               " boxes are too small for the anchors, in " + first_few(files, 3) +
               ". If they matter, raise --size";
    }
};

}  // namespace glassnet
