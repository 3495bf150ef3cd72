#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "../vision/augment.hpp"
#include "../vision/preprocess.hpp"
#include "data/classifier_data.hpp"
#include "data/picture_cache.hpp"
#include "data/picture_reader.hpp"
#include "lesson.hpp"
#include "run/manifest.hpp"

namespace glassnet {

/// The pictures of a classifier's run. Each is decoded once, and is then served from the cache:
/// training pictures a little larger than the network's input, to leave room for crops, and
/// validation pictures exactly as the finished model will see them.
class ClassifierPictures {
public:
    LabelledPictures train, validation;  ///< Those that could be read.
    std::string description;
    Manifest manifest;
    Lesson lesson;
    int unreadable = 0;

    /// If there is one, the pictures that `choose_examples` picks also make up the `lesson`.
    using Embed = std::function<std::vector<float>(const Image&)>;

    ClassifierPictures(const TrainingData& data, const Preprocessing& steps, PictureCache& cache,
                       const ReadPicture& read, int threads, const Monitor& monitor,
                       const Embed& embed)
        : train{data.train.source, data.train.classes, {}},
          validation{data.validation.source, data.train.classes, {}},
          description(data.describe()),
          steps_(steps),
          cache_(cache),
          read_(read) {
        PictureReader reader(read, threads, monitor, data.train.size() + data.validation.size());
        const std::vector<bool> chosen = choose_examples(data.train);
        reader.for_each(
            data.train.examples,
            [&](int i, const Image& picture) {
                return Prepared{digest_of(picture),
                                downsized(picture),
                                {},
                                embed && chosen[i] ? embed(picture) : std::vector<float>()};
            },
            [&](int i, const Prepared& prepared) {
                const Example& example = data.train.examples[i];
                add(train, example, prepared.digest, "");
                train_keys_.push_back(cache.keep(prepared.image));
                if (!prepared.fingerprint.empty()) lesson.add(prepared.fingerprint, example.label);
            });
        // Pillow's resize gives bytes, which take a quarter of the room that TensorFlow's floats
        // do.
        reader.for_each(
            data.validation.examples,
            [&](int, const Image& picture) {
                const Digest digest = digest_of(picture);
                return steps.uses_pillow() ? Prepared{digest, resize_and_crop(picture, steps), {}}
                                           : Prepared{digest, {}, preprocess(picture, steps)};
            },
            [&](int i, const Prepared& prepared) {
                add(validation, data.validation.examples[i], prepared.digest, " (validation)");
                validation_keys_.push_back(steps.uses_pillow() ? cache.keep(prepared.image)
                                                               : cache.keep(prepared.input));
            });
        unreadable = reader.unreadable();
        expect_every_class(train);
        if (validation.size() == 0)
            throw Error(validation.source + ": no validation picture can be read");
    }

    /// Training picture i, at the size of the network's input.
    Image augmented(int i, const AugmentOptions& options, const Random& random) const {
        const Image kept =
            cache_.image(train_keys_[i], [&] { return downsized(read_(train.examples[i].file)); });
        const double aspect =
            stretches() ? 1.0 * kept.width / kept.height : 1.0 * steps_.width / steps_.height;
        return augment(kept, steps_.width, steps_.height, aspect, options, random);
    }

    /// Validation picture i, as the network's input.
    Tensor<float> validation_input(int i) const {
        if (steps_.uses_pillow()) return normalise(validation_picture(i), steps_);
        return cache_.tensor(validation_keys_[i], [&] {
            return preprocess(read_(validation.examples[i].file), steps_);
        });
    }

    /// The same, for people to look at.
    Image validation_picture(int i) const {
        const auto cropped = [&] {
            return resize_and_crop(read_(validation.examples[i].file), steps_);
        };
        return steps_.uses_pillow() ? cache_.image(validation_keys_[i], cropped)
                                    : denormalised(validation_input(i));
    }

private:
    struct Prepared {
        Digest digest;
        Image image;
        Tensor<float> input;
        std::vector<float> fingerprint = {};
    };

    void add(LabelledPictures& split, const Example& example, Digest digest,
             const std::string& role) {
        split.examples.push_back(example);
        manifest.add(digest.add(split.classes[example.label]).add(role), example.name + role);
    }

    bool stretches() const { return steps_.short_side == 0; }

    Image downsized(const Image& picture) const {
        constexpr double room = 1.25;
        double across = std::fmin(1, room * steps_.width / picture.width);
        double down = std::fmin(1, room * steps_.height / picture.height);
        if (!stretches()) across = down = std::fmax(across, down);
        if (across == 1 && down == 1) return picture;
        return resize(picture, static_cast<int>(std::ceil(across * picture.width)),
                      static_cast<int>(std::ceil(down * picture.height)));
    }

    Image denormalised(const Tensor<float>& input) const {
        Image image(steps_.width, steps_.height);
        for (int i = 0; i < input.size(); ++i) {
            const double byte = 255 * (input[i] * steps_.deviation[i % 3] + steps_.mean[i % 3]);
            image.pixels[i] = static_cast<std::uint8_t>(std::lround(std::clamp(byte, 0.0, 255.0)));
        }
        return image;
    }

    Preprocessing steps_;
    const PictureCache& cache_;
    ReadPicture read_;
    std::vector<int> train_keys_, validation_keys_;
};

}  // namespace glassnet
