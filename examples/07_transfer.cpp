// Chapter 7: a trained network's fingerprints let a few examples teach new classes.
// Usage: 07_transfer [MODEL PHOTO...]
// Each of two to four photos is a class; of a single photo, the left and the right half are.

#include <cstdio>

#include <glassnet/classifier.hpp>
#include <glassnet/fast/inference.hpp>
#include <glassnet/learn/metrics.hpp>
#include <glassnet/learn/softmax_layer.hpp>

#include "support/fingerprints.hpp"
#include "support/photo.hpp"

using namespace handbook;

namespace {

void show_neighbours(const ExampleSet& known, int classes, std::span<const float> probe) {
    const NearestNeighbours learner{known.x, known.labels, classes};
    std::printf("7.3 The five nearest neighbours of a new example of class 0\n");
    for (const auto [example, similarity] : learner.nearest(probe)) {
        std::printf("  #%d, of class %d, at %.3f\n", example, known.labels[example], similarity);
    }
    std::printf("  The vote:");
    for (const float share : learner.vote(probe)) std::printf(" %.0f%%", 100 * share);
    std::printf("\n");
}

void show_leave_one_out(const Fingerprints& book) {
    std::printf("\n7.3 Leave one out, as the mean of four tries\n  a class  k = 1  k = 5\n");
    auto set = book.left_out.begin();
    for (const int size : Fingerprints::sizes) {
        std::printf("  %7d", size);
        for (const int k : {1, 5}) {
            double sum = 0;
            for (int run = 0; run < 4; ++run, ++set) {
                sum += *NearestNeighbours{set->x, set->labels, 2, k}.leave_one_out();
            }
            std::printf("  %4d%%", nearest(100 * sum / 4));
        }
        std::printf("\n");
    }
}

void show_layer(const ExampleSet& train, const ExampleSet& test, int classes,
                const Gallery& gallery) {
    SoftmaxLayerFit fit = fit_softmax_layer(train.x, train.labels, classes);
    std::printf("\n7.4 A softmax layer of %d numbers learns from %d examples\n",
                count_parameters(fit.layer.tensors()), train.size());
    std::printf("  The loss falls from %.3f to %.3f\n", fit.losses.front(), fit.losses.back());

    const NearestNeighbours neighbours{train.x, train.labels, classes};
    std::vector<Decision> votes(test.size());
    for (int n = 0; n < test.size(); ++n) {
        votes[n] = judge(neighbours.vote(test.row(n)), test.labels[n]);
    }
    std::printf("  On %d new examples the layer gets %d%% right, and the neighbours %d%%\n",
                test.size(), nearest(percent_right(fit.layer, test)),
                nearest(100 * top_k(votes, 1)));

    Plot plot({0, 200}, {0, fit.losses.front()}, 1000, 500);
    for (int step = 1; step < 200; ++step) {
        plot.line(step - 1, fit.losses[step - 1], step, fit.losses[step], ink::blue);
    }
    gallery.hang("loss", plot.picture, "the loss, over 200 steps");
}

void show_map(const ExampleSet& set, double reach, const Gallery& gallery) {
    std::printf("\n7.5 PCA puts %d numbers on a map of two\n", set.x.channels());
    gallery.hang("map", draw_map(Pca(set.x), set, reach), "the examples; class 0 is blue");
}

void on_the_fixture() {
    const Gallery gallery("07");
    const Fingerprints book;
    show_neighbours(book.five, 2, book.probe.values);
    show_leave_one_out(book);
    show_layer(book.train, book.test, 2, gallery);
    show_map(book.train, 0.4, gallery);
}

/// Fingerprints of ten random crops from each picture, which is their class.
ExampleSet embed_crops(const BasicClassifier<fast::Inference>& network,
                       const std::vector<Image>& pictures, Random random) {
    std::vector<float> values;
    std::vector<int> labels;
    for (int label = 0; label < std::ssize(pictures); ++label) {
        const ImageView whole = pictures[label];
        const int w = (whole.width + 1) / 2, h = (whole.height + 1) / 2;
        for (int n = 0; n < 10; ++n) {
            const int x = random.below(whole.width - w), y = random.below(whole.height - h);
            for (const float value : network.embed(whole.crop(x, y, w, h))) values.push_back(value);
            labels.push_back(label);
        }
    }
    const int count = static_cast<int>(labels.size());
    const int features = static_cast<int>(values.size()) / count;
    return {unit_length(Tensor<float>({count, features}, values)), labels};
}

void on_photos(const std::vector<std::string>& files) {
    const auto network = BasicClassifier<fast::Inference>::load(files[0]);
    std::vector<Image> pictures;
    for (std::size_t i = 1; i < files.size(); ++i) pictures.push_back(working_photo(files[i]));
    if (pictures.size() == 1) {
        const ImageView whole = pictures[0];
        const int half = (whole.width + 1) / 2;
        pictures = {to_image(whole.crop(0, 0, half, whole.height)),
                    to_image(whole.crop(whole.width - half, 0, half, whole.height))};
    }
    const int classes = static_cast<int>(pictures.size());
    const ExampleSet train = embed_crops(network, pictures, Random(1));
    const ExampleSet test = embed_crops(network, pictures, Random(2));

    const Gallery gallery("07_photo", files);
    gallery.hang("classes", sheet(pictures, 2), "the classes, from 0");
    std::printf(
        "  Crops of one photo overlap, so these marks flatter. `glassnet teach` takes "
        "folders.\n\n");
    show_neighbours(train, classes, test.row(0));
    std::printf("  Leave one out: %.0f%%\n",
                100 * *NearestNeighbours{train.x, train.labels, classes}.leave_one_out());
    show_layer(train, test, classes, gallery);
    show_map(train, 1, gallery);
}

}  // namespace

int main(int argc, char** argv) try {
    const auto files =
        arguments(argc, argv, 2, 5, "07_transfer [MODEL PHOTO...], 4 photos at most");
    files.empty() ? on_the_fixture() : on_photos(files);
} catch (const Error& error) {
    return fail(error);
}
