#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "../../detect/detection.hpp"
#include "../../io/file.hpp"

namespace glassnet {

/// A picture and the objects in it.
struct BoxedExample {
    std::filesystem::path file;
    std::string name;  ///< Within its data set, such as "train/17.jpg"; the same if the set moves.
    std::vector<Truth> objects = {};

    /// The size that the boxes were measured against: 1 x 1 if they are fractions of the picture,
    /// and 0 x 0 if they are pixels of a picture whose size was not noted.
    double width = 0, height = 0;

    std::string annotation = {};  ///< Where the boxes were read, for messages.
    bool has_annotation = true;   ///< If not, the picture may be empty, or just not labelled yet.

    /// The objects, in fractions of the picture. The size must be known.
    std::vector<Truth> in_fractions() const {
        std::vector<Truth> scaled = objects;
        for (Truth& object : scaled) object.box = object.box.scaled(1 / width, 1 / height);
        return scaled;
    }
};

/// Files and their boxes. No picture has been read yet.
struct BoxedPictures {
    std::string source;                ///< The folder or file, for messages.
    std::vector<std::string> classes;  ///< `classes[id - 1]`
    std::vector<BoxedExample> examples = {};
    std::vector<std::string> doubts = {};  ///< Each names a file, a fault, and what was done.

    int size() const { return static_cast<int>(examples.size()); }

    /// `counts[id - 1]`, without crowds.
    std::vector<int> objects_by_class() const {
        std::vector<int> counts(classes.size());
        for (const BoxedExample& example : examples)
            for (const Truth& object : example.objects) counts.at(object.id - 1) += !object.crowd;
        return counts;
    }

    int object_count() const {
        int sum = 0;
        for (const int count : objects_by_class()) sum += count;
        return sum;
    }

    void doubt(const BoxedExample& example, const std::string& text) {
        const bool named = !example.annotation.empty();
        doubts.push_back((named ? example.annotation : to_utf8(example.file)) + ": " + text);
    }
};

}  // namespace glassnet
