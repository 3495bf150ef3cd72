#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "detect/decode.hpp"
#include "io/detector_model.hpp"
#include "vision/preprocess.hpp"

namespace glassnet {

/// Pictures in, boxes out. One detector can serve many threads at once.
///
///   auto detector = Detector::load("ssdlite.safetensors");
///   for (const Detection& found : detector.detect(picture, {.min_score = 0.3f})) ...
template <class Path>
class BasicDetector {
public:
    static BasicDetector load(const std::filesystem::path& file, const RunOptions& options = {}) {
        const WithoutGradients only_for_use;
        return BasicDetector(load_detector_model(file), options);
    }

    /// From the bytes of a model file, which are not needed afterwards.
    static BasicDetector load_from_memory(std::string_view bytes, const RunOptions& options = {}) {
        const WithoutGradients only_for_use;
        return BasicDetector(load_detector_model(Safetensors::view(bytes)), options);
    }

    explicit BasicDetector(const DetectorModel& model, const RunOptions& options = {})
        : BasicDetector(model, Path(options)) {}

    /// On a path that exists already, so that several models can share its threads.
    BasicDetector(const DetectorModel& model, const Path& path)
        : network_(model.network, path),
          preprocessing_(model.preprocessing),
          anchors_(model.anchors()),
          labels_(model.labels) {
        model.check();
    }

    /// The objects found, best first, with boxes in the picture's pixels. An empty list means that
    /// nothing scored high enough, not that nothing is there.
    std::vector<Detection> detect(const ImageView& picture,
                                  const DetectOptions& options = {}) const {
        const Predictions<float> predictions =
            network_.forward(preprocess(picture, preprocessing_));
        predictions.expect_finite();
        std::vector<Detection> found = decode(predictions, 0, anchors_, labels_, options);
        for (Detection& one : found) one.box = one.box.scaled(picture.width, picture.height);
        return found;
    }

    /// `labels()[id - 1]` is a class's name, or empty for an id that is not in use.
    const std::vector<std::string>& labels() const { return labels_; }
    const Preprocessing& preprocessing() const { return preprocessing_; }
    const Anchors& anchors() const { return anchors_; }
    const SSDLite<Path>& network() const { return network_; }

private:
    SSDLite<Path> network_;
    Preprocessing preprocessing_;
    Anchors anchors_;
    std::vector<std::string> labels_;
};

/// The textbook's loops, for reading and stepping through. glassnet.hpp has the fast `Detector`.
using PlainDetector = BasicDetector<Plain<float>>;

}  // namespace glassnet
