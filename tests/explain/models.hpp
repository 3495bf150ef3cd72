#pragma once

#include <glassnet/explain/probe.hpp>
#include <glassnet/fast/inference.hpp>
#include <glassnet/fast/training.hpp>
#include <glassnet/io/image_file.hpp>
#include <glassnet/io/picture_files.hpp>
#include <glassnet/learn/lesson.hpp>

#include "../classifier/models.hpp"

namespace glassnet::test {

using FastProbe = BasicProbe<fast::Training, fast::Inference>;
using FastClassifier = BasicClassifier<fast::Inference>;

inline Image cat_photo() { return read_image(source_file("examples/photos/chelsea.png")); }

/// `start`, taught a class for each list of pictures.
inline ClassifierModel taught_model(const ClassifierModel& start,
                                    const std::vector<std::vector<Image>>& classes, Head head) {
    const FastClassifier classifier(start, {.threads = 1});
    Lesson lesson;
    std::vector<std::string> labels;
    for (const std::vector<Image>& pictures : classes) {
        const int label = static_cast<int>(labels.size());
        for (const Image& picture : pictures) lesson.add(classifier.embed(picture), label);
        labels.push_back("class " + std::to_string(label));
    }
    return lesson.teach(start, labels, head, fast::Training({.threads = 1}), {});
}

/// The first `count` pictures of a folder, or all that it has.
inline std::vector<Image> pictures_in(const std::filesystem::path& folder, std::size_t count) {
    std::vector<Image> pictures;
    for (const std::filesystem::path& file : picture_files(folder)) {
        if (pictures.size() < count) pictures.push_back(read_image(file));
    }
    return pictures;
}

}  // namespace glassnet::test
