// The library's smaller features. The argument is the job's size, in tenths of the usual.
#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdlib>

#include <glassnet/core/random.hpp>
#include <glassnet/detect/coco_evaluation.hpp>
#include <glassnet/io/image_file.hpp>
#include <glassnet/io/png.hpp>
#include <glassnet/learn/nearest_neighbours.hpp>
#include <glassnet/learn/pca.hpp>
#include <glassnet/learn/report/classifier_report.hpp>
#include <glassnet/vision/augment.hpp>
#include <glassnet/vision/convolve.hpp>
#include <glassnet/vision/frame_reading.hpp>
#include <glassnet/vision/motion.hpp>
#include <glassnet/vision/pixelate.hpp>
#include <glassnet/vision/preprocess.hpp>

namespace {

using namespace glassnet;

int usual(const benchmark::State& state, int count) {
    return count * static_cast<int>(state.range(0)) / 10;
}

/// The photo that FEATURE_PHOTO names, usually at 640 x 480, and the same a moment later.
struct Scene {
    Image photo;
    Plane<float> plane = luma(photo), later = luma(mirrored(photo));
    Mask mask = threshold(plane, 128);

    explicit Scene(const benchmark::State& state) : photo(read(state)) {}

    static Image read(const benchmark::State& state) {
        const char* file = std::getenv("FEATURE_PHOTO");
        const double scale = std::sqrt(static_cast<double>(state.range(0)) / 10);
        return resize(read_image(file ? file : "examples/photos/coffee.png"),
                      static_cast<int>(640 * scale), static_cast<int>(480 * scale));
    }
};

/// Usually 1,000 examples of 10 classes.
struct Fingerprints : NearestNeighbours {
    explicit Fingerprints(const benchmark::State& state)
        : NearestNeighbours{Tensor<float>({usual(state, 1000), 1280}), {}, 10} {
        Random random(1);
        for (float& value : examples.values) value = static_cast<float>(random.uniform(0, 0.05));
        for (int n = 0; n < examples.rows(); ++n) labels.push_back(n % classes);
    }
};

/// Usually 500 pictures, with 7 objects and 100 boxes each, in 80 classes.
struct Boxes {
    std::vector<std::pair<std::vector<Truth>, std::vector<Detection>>> pictures;

    explicit Boxes(const benchmark::State& state) : pictures(usual(state, 500)) {
        Random random(1);
        for (auto& [truths, found] : pictures) {
            for (int t = 0; t < 7; ++t) {
                const double side = random.uniform(10, 200);
                truths.push_back({1 + random.below(80), {60.0 * t, 0, side, side}});
            }
            for (int d = 0; d < 100; ++d) {
                found.push_back({truths[d % 7].id, "", static_cast<float>(random.uniform(0, 1)),
                                 truths[d % 7].box});
                found.back().box.y = random.uniform(0, 100);
            }
        }
    }

    double mean_ap() const {
        CocoEvaluator evaluator;
        for (const auto& [truths, found] : pictures) evaluator.add(truths, found);
        return evaluator.result().figures.ap;
    }
};

/// Usually 2,000 pictures of 100 classes, after 30 epochs.
struct Run {
    Evaluation best;
    RunState history;

    explicit Run(const benchmark::State& state) {
        const int classes = usual(state, 100);
        Random random(1);
        for (int c = 0; c < classes; ++c) best.classes.push_back(std::to_string(c));
        for (int i = 0; i < 20 * classes; ++i) {
            best.examples.push_back({"", std::to_string(i), i % classes});
            best.answers.push_back({i % classes, random.below(classes), 1, 0.5F, 0.1F});
        }
        for (int epoch = 0; epoch <= usual(state, 30); ++epoch)
            history.history.push_back({epoch, 1, 1, 0, best.figures()});
    }

    std::string report() const {
        return html::classifier_report({}, history, best, "", [](int) { return Image(224, 224); });
    }
};

template <class Input, class Feature>
void time_feature(benchmark::State& state, const Feature& feature) {
    const Input input(state);
    for ([[maybe_unused]] const auto run : state) benchmark::DoNotOptimize(feature(input));
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FEATURE(name, Input, ...)                                               \
    void time_##name(benchmark::State& state) {                                 \
        time_feature<Input>(state, [](const Input& x) { return __VA_ARGS__; }); \
    }                                                                           \
    BENCHMARK(time_##name)->Name(#name)->Arg(1)->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond)
// NOLINTEND(bugprone-macro-parentheses)

FEATURE(luma, Scene, luma(x.photo));
FEATURE(pixelate, Scene, pixelate(x.photo, 8));
FEATURE(otsu, Scene, threshold(x.plane, otsu(histogram(x.plane)) + 1));
FEATURE(convolve, Scene, convolve(x.plane, kernel3x3::sharpen));
FEATURE(sobel, Scene, sobel(x.plane));
FEATURE(dilate, Scene, dilate(x.mask));
FEATURE(find_regions, Scene, find_regions(x.mask));
FEATURE(find_motion, Scene, find_motion(x.plane, x.later));
FEATURE(frame_reading, Scene, frame_reading(x.photo));
FEATURE(resize, Scene, resize(x.photo, 300, 300));
FEATURE(tensorflow_resize, Scene, tensorflow_resize(x.photo, 300, 300));
FEATURE(preprocess, Scene, preprocess(x.photo, {}));
FEATURE(augment, Scene, augment(x.photo, 224, 224, 1, {}, Random(1)));
FEATURE(to_png, Scene, to_png(x.photo));
FEATURE(neighbours, Fingerprints, x.vote({x.examples.data(), 1280}));
FEATURE(pca, Fingerprints, Pca(x.examples));
FEATURE(coco_evaluation, Boxes, x.mean_ap());
FEATURE(report, Run, x.report());

}  // namespace
