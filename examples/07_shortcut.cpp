// A model learns whatever parts its examples most easily. If every river was filmed at night and
// every road by day, it learns the light. Handbook 7.6.

#include <cstdio>

#include <glassnet/learn/softmax_layer.hpp>

#include "support/fingerprints.hpp"

using namespace handbook;

namespace {

ExampleSet joined(ExampleSet a, const ExampleSet& b) {
    a.labels.insert(a.labels.end(), b.labels.begin(), b.labels.end());
    a.x.values.insert(a.x.values.end(), b.x.values.begin(), b.x.values.end());
    a.x.shape = {a.size() + b.size(), a.x.channels()};
    return a;
}

void train_and_mark(const char* title, const ExampleSet& train, const Fingerprints& book) {
    const Dense<float> layer = fit_softmax_layer(train.x, train.labels, 2).layer;
    std::printf("%s\n", title);
    std::printf("  its own examples  %3.0f%%\n", percent_right(layer, train));
    std::printf("  all by day        %3.0f%%\n", percent_right(layer, book.fair));
    std::printf("  roads at night    %3.0f%%\n\n", percent_right(layer, book.swapped));
}

}  // namespace

int main() try {
    Fingerprints book;
    train_and_mark("Taught on rivers at night and roads by day", book.biased, book);

    // The cure is in the data: show both classes in both lights.
    const ExampleSet varied = joined(book.biased, book.draw(15, Fingerprints::road));
    train_and_mark("Taught on both, in both lights", varied, book);

    const Pca map(book.biased.x);
    const auto panel = [&](const ExampleSet& set) { return draw_map(map, set, 0.6, 440); };
    Gallery("07").hang("shortcut",
                       sheet({panel(book.biased), panel(book.fair), panel(book.swapped)}, 3),
                       "rivers (blue) at night; all by day; roads (orange) at night");
} catch (const Error& error) {
    return fail(error);
}
