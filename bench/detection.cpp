// What decoding with suppression adds to the COCO detector's network: 90 classes, one thread.
#include <benchmark/benchmark.h>

#include <glassnet/detect/coco_evaluation.hpp>
#include <glassnet/detect/decode.hpp>
#include <glassnet/fast/inference.hpp>
#include <glassnet/models/new_detector.hpp>

namespace {

using namespace glassnet;

const SSDLite<fast::Inference>& coco_network() {
    static const SSDLite<fast::Inference> network = [] {
        Backbone<> backbone({.padding = Padding::same});
        initialise(backbone.tensors(), Random(1));
        return SSDLite(detector_from_backbone(backbone, 90), fast::Inference({.threads = 1}));
    }();
    return network;
}

Tensor<float> noise() {
    Tensor<float> picture({1, 300, 300, 3});
    Random random(2);
    fill_normal(picture, random);
    return picture;
}

/// A busy picture: 40 objects, each found by every anchor that overlaps it well, over faint noise.
Predictions<float> busy_picture(const Anchors& anchors) {
    Predictions<float> predictions = coco_network().forward(noise());
    Random random(3);
    for (auto& level : predictions.levels) {
        fill_normal(level.codes, random, 0.5);
        for (float& logit : level.logits.values) logit = static_cast<float>(random.normal() - 7);
    }
    for (int object = 0; object < 40; ++object) {
        const Box box = anchors.boxes[random.below(anchors.size())];
        const int id = 1 + random.below(90);
        for (int a = 0; a < anchors.size(); ++a) {
            const double overlap = iou(box, anchors.boxes[a]);
            if (overlap > 0.4) predictions.logits(0, a)[id] = static_cast<float>(6 * overlap - 3);
        }
    }
    return predictions;
}

void network(benchmark::State& state) {
    const SSDLite<fast::Inference>& coco = coco_network();
    const Tensor<float> picture = noise();
    for ([[maybe_unused]] const auto run : state) benchmark::DoNotOptimize(coco.forward(picture));
}

/// All that `Detector::detect` does after the network.
void decoding(benchmark::State& state, const DetectOptions& options) {
    const Anchors anchors({}, 300, 300);
    const Predictions<float> predictions = busy_picture(anchors);
    const std::vector<std::string> labels(90, "thing");
    for ([[maybe_unused]] const auto run : state) {
        predictions.expect_finite();
        benchmark::DoNotOptimize(decode(predictions, 0, anchors, labels, options));
    }
}

BENCHMARK(network)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decoding, default_score, DetectOptions())->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decoding, class_blind, handbook_rule)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decoding, evaluation_cut_off, evaluation_rule)->Unit(benchmark::kMillisecond);

}  // namespace
