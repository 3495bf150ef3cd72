// The five steps of training, written out on a small MobileNetV2 that learns which way stripes
// run. Every call is on the plain path: set a breakpoint and step in. Handbook 5.1 and 7.4.

#include <cmath>
#include <cstdio>
#include <vector>

#include <glassnet/layers/initialise.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/models/mobilenet_v2.hpp>
#include <glassnet/optim/adam.hpp>
#include <glassnet/optim/schedules.hpp>

using namespace glassnet;

namespace {

/// Noisy pictures with stripes of any width: lying for label 0, standing for label 1.
Tensor<float> stripes(const std::vector<int>& labels, Random& random) {
    const int count = static_cast<int>(labels.size()), size = 64;
    Tensor<float> pictures({count, size, size, 3});
    fill_normal(pictures, random, 0.1);
    for (int n = 0; n < count; ++n) {
        const double pace = random.uniform(0.6, 1.2), start = random.uniform(0, 6.3);
        for (int y = 0; y < size; ++y)
            for (int x = 0; x < size; ++x) {
                const double shade = std::sin(start + pace * (labels[n] == 0 ? y : x));
                for (int c = 0; c < 3; ++c) pictures(n, y, x, c) += static_cast<float>(shade);
            }
    }
    return pictures;
}

}  // namespace

int main() {
    const std::vector<int> labels = {0, 1, 0, 1, 0, 1, 0, 1};
    const int steps = 50;
    const double rate = 0.005;
    const CrossEntropy<float> cross_entropy;
    Random random(1);

    // 1. Start with random weights.
    MobileNetV2 network(/*classes=*/2, {.width = 0.25});
    initialise(network.tensors(), random);
    Adam optimiser(network.tensors(), rate);

    for (int step = 0; step < steps; ++step) {
        // 2. Predict, and save what the backward pass will need.
        MobileNetV2<>::Saved saved;
        const Tensor<float> logits = network.forward(stripes(labels, random), saved);

        // 3. Measure how wrong that was.
        const float loss = cross_entropy.forward(logits, labels);
        if (step % 5 == 0) std::printf("step %2d  loss %.3f\n", step, loss);

        // 4. Backpropagate: find the slope of the loss along every weight.
        optimiser.zero_gradients();
        network.backward(saved, cross_entropy.backward(logits, labels));

        // 5. Take a small step downhill, smaller towards the end, and repeat.
        optimiser.rate = rate * schedule::cosine(step, steps);
        optimiser.step();
    }

    const Tensor<float> logits = network.forward(stripes(labels, random));
    int right = 0;
    for (int n = 0; n < logits.rows(); ++n)
        right += logits(n, labels[n]) > logits(n, 1 - labels[n]);
    std::printf("Right on %d of %d new pictures\n", right, logits.rows());
}
