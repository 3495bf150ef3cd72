// Chapter 5: MobileNetV2 turns a picture into ever smaller and deeper maps, then 1,280 numbers,
// then scores. Usage: 05_network [MODEL PHOTO]

#include <algorithm>
#include <cstdio>
#include <numeric>

#include <glassnet/classifier.hpp>
#include <glassnet/models/summary.hpp>

#include "support/photo.hpp"
#include "support/plot.hpp"

using namespace handbook;

namespace {

/// Sizes and costs follow from the wiring, so this needs no weights.
void count_the_work() {
    const Summary summary = summarise(MobileNetV2<>(/*classes=*/1000));

    std::printf("5.3 From a picture of [1, 224, 224, 3] to its scores\n");
    std::printf("  %-28s %-22s %-17s %13s\n", "layer", "kind", "output", "multiply-adds");
    Plot plot({0, static_cast<double>(summary.layers.size())}, {0, 25e6}, 1112, 500);
    double x = 0;
    for (const LayerSummary& layer : summary.layers) {
        const auto work = static_cast<double>(layer.multiply_adds);
        std::printf("  %-28s %-22s %-18s %12.0f\n", layer.name.c_str(), layer.kind.c_str(),
                    to_string(layer.output).c_str(), work);
        plot.bar(x, x + 0.8, work, layer.kind.starts_with("depthwise") ? ink::orange : ink::blue);
        x += 1;
    }
    const auto parameters = static_cast<double>(summary.parameters());
    std::printf("  In all, %.0f multiply-adds and %.0f parameters: %.0f MB at four bytes each\n",
                static_cast<double>(summary.multiply_adds()), parameters, 4 * parameters / 1e6);
    std::printf("  Google's model has a class for \"background\" too, and so %d parameters\n",
                count_parameters(MobileNetV2<>(/*classes=*/1001).tensors()));
    Gallery("05").hang("work", plot.picture,
                       "each layer's multiply-adds, up to 25 million; depthwise ones are orange");
}

/// The first 16 channels, each from its own least value (black) to its greatest (white).
Image draw_channels(const Tensor<float>& maps) {
    std::vector<Image> panels;
    for (int k = 0; k < std::min(16, maps.channels()); ++k) {
        Plane<float> map(maps.shape[2], maps.shape[1]);
        for (int p = 0; p < map.size(); ++p) map[p] = maps(p, k);
        const auto [least, greatest] = std::minmax_element(map.values.begin(), map.values.end());
        panels.push_back(to_grey(map, *least, *greatest));
    }
    return sheet(panels, 4);
}

void on_a_photo(const std::string& model, const std::string& file) {
    const Gallery gallery("05_photo", {model, file});
    const auto classifier = PlainClassifier::load(model);
    const Backbone<>& backbone = classifier.network().backbone;
    const Tensor<float> input = preprocess(read_image(file), classifier.preprocessing());

    std::printf("5.3 The photo goes in as %s\n", to_string(input.shape).c_str());
    Tensor<float> x = backbone.stem.forward(input);
    gallery.hang("first", draw_channels(x), "16 channels of " + to_string(x.shape));
    for (int b = 0; b < Backbone<>::block_count; ++b) {
        x = backbone.blocks[b].forward(x);
        if (b == 5) gallery.hang("middle", draw_channels(x), "16 of " + to_string(x.shape));
    }
    x = backbone.last.forward(x);
    gallery.hang("last", draw_channels(x), "16 of " + to_string(x.shape) + "; few answer");

    const std::vector<float> fingerprint = classifier.network().pool.forward(x).values;
    Plane<float> grid(64, static_cast<int>(fingerprint.size() + 63) / 64);
    std::copy(fingerprint.begin(), fingerprint.end(), grid.values.begin());
    gallery.hang("fingerprint", sheet({to_grey(grid, 0, 3)}, 1), "the mean of each last channel");

    const std::vector<float> scores = classifier.scores(fingerprint);
    std::printf("\n5.5 The %zu scores sum to %.3f, even if no class fits. The best:\n",
                scores.size(), std::accumulate(scores.begin(), scores.end(), 0.0));
    for (const Guess& guess : classifier.classify(input, 5)) {
        std::printf("  %5.1f%%  %s\n", 100.0 * guess.score, guess.label.c_str());
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const auto files = arguments(argc, argv, 2, 2, "05_network [MODEL PHOTO]");
    files.empty() ? count_the_work() : on_a_photo(files[0], files[1]);
} catch (const Error& error) {
    return fail(error);
}
