#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "../../vision/preprocess.hpp"
#include "../data/picture_cache.hpp"
#include "../data/picture_reader.hpp"
#include "../run/manifest.hpp"
#include "augment_boxes.hpp"
#include "detector_data.hpp"

namespace glassnet {

/// The pictures of a detector's run. Each is decoded once, and is then served from the cache:
/// training pictures larger than the network's input, to leave room for crops, and validation
/// pictures exactly as the finished model will see them.
class DetectorPictures {
public:
    BoxedPictures train, validation;  ///< Those that could be read.
    Manifest manifest;
    int unreadable = 0;

    DetectorPictures(const DetectorData& data, const Preprocessing& steps, PictureCache& cache,
                     const ReadPicture& read, int threads, const Monitor& monitor)
        : steps_(steps), cache_(cache), read_(read) {
        PictureReader reader(read, threads, monitor, data.train.size() + data.validation.size());
        const auto load = [&](const BoxedPictures& from, bool trains, std::vector<int>& keys) {
            BoxedPictures readable{from.source, from.classes, {}, from.doubts};
            reader.for_each(
                from.examples,
                [&](int, const Image& picture) {
                    return std::pair(digest_of(picture), downsized(picture, trains));
                },
                [&](int i, const std::pair<Digest, Image>& small_copy) {
                    const BoxedExample& example = readable.examples.emplace_back(from.examples[i]);
                    const Digest digest = with_boxes(small_copy.first, example, from.classes);
                    manifest.add({trains ? digest.value : ~digest.value}, example.name);
                    keys.push_back(cache.keep(small_copy.second));
                });
            expect_objects(readable);
            return readable;
        };
        train = load(data.train, true, train_keys_);
        validation = load(data.validation, false, validation_keys_);
        unreadable = reader.unreadable();
    }

    Image training_picture(int i) const {
        return cache_.image(train_keys_[i],
                            [&] { return downsized(read_(train.examples[i].file), true); });
    }

    Image validation_picture(int i) const {
        return cache_.image(validation_keys_[i],
                            [&] { return downsized(read_(validation.examples[i].file), false); });
    }

private:
    static Digest with_boxes(Digest digest, const BoxedExample& example,
                             const std::vector<std::string>& classes) {
        for (const auto& [id, box, crowd, area] : example.objects) {
            digest.add(classes[id - 1]);
            digest.add(std::vector<double>{box.x, box.y, box.w, box.h, crowd ? 1.0 : 0.0});
        }
        return digest;
    }

    Image downsized(const Image& picture, bool trains) const {
        if (!trains) return resize_and_crop(picture, steps_);
        return resize(picture, (std::min)(picture.width, 3 * steps_.width / 2),
                      (std::min)(picture.height, 3 * steps_.height / 2));
    }

    Preprocessing steps_;
    const PictureCache& cache_;
    ReadPicture read_;
    std::vector<int> train_keys_, validation_keys_;
};

}  // namespace glassnet
