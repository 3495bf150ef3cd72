// A convolution uses the same few weights at every place; a dense layer has new ones for each
// place. With little data, the dense layer learns its examples by heart. Handbook 5.2.
//
//   convolution   (f * f * c + 1) * N      for N kernels of f x f pixels on c channels
//   dense         (inputs + 1) * outputs

#include <cstdio>
#include <vector>

#include <glassnet/layers/flatten.hpp>
#include <glassnet/layers/relu.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/models/sequential.hpp>
#include <glassnet/optim/adam.hpp>

using namespace glassnet;

namespace {

constexpr int side = 10, f = 3, kernels = 8;
constexpr int inputs = side * side, outputs = (side - f + 1) * (side - f + 1) * kernels;

struct Batch {
    Tensor<float> pictures;
    std::vector<int> labels;
};

/// Noisy pictures with a short stroke somewhere: lying for label 0, standing for label 1.
Batch strokes(int count, Random random) {
    Batch batch{Tensor<float>({count, side, side, 1}), {}};
    fill_normal(batch.pictures, random, 0.2);
    for (int n = 0; n < count; ++n) {
        const int label = batch.labels.emplace_back(n % 2);
        const int y = 2 + random.below(side - 4), x = 2 + random.below(side - 4);
        for (int i = -1; i <= 1; ++i) batch.pictures(n, y + i * label, x + i * (1 - label), 0) += 1;
    }
    return batch;
}

Sequential<> convolutional() {
    Sequential<> network(/*seed=*/1);
    network.add(Conv2d<float>(1, kernels, {f, f, 1, Padding::none}));
    network.add(ReLU<float>());
    network.add(GlobalAveragePool<float>());
    network.add(Dense<float>(kernels, 2));
    return network;
}

/// Its first layer has as many inputs and outputs as the convolution.
Sequential<> dense() {
    Sequential<> network(/*seed=*/1);
    network.add(Flatten<float>());
    network.add(Dense<float>(inputs, outputs));
    network.add(ReLU<float>());
    network.add(Dense<float>(outputs, 2));
    return network;
}

double percent_right(const Sequential<>& network, const Batch& batch) {
    const Tensor<float> logits = network.forward(batch.pictures);
    int right = 0;
    for (int n = 0; n < logits.rows(); ++n)
        right += logits(n, batch.labels[n]) > logits(n, 1 - batch.labels[n]);
    return 100.0 * right / logits.rows();
}

/// Goes round and round the same few batches, then marks the network on them and on new pictures.
void train_and_mark(Sequential<> network, double rate, int batches) {
    const auto batch_number = [](int b) { return strokes(16, Random(1).stream(b)); };
    Adam optimiser(network.tensors(), rate);
    Sequential<>::Saved saved;
    for (int step = 0; step < 256; ++step) {
        const Batch batch = batch_number(step % batches);
        const Tensor<float> logits = network.forward(batch.pictures, saved);
        optimiser.zero_gradients();
        network.backward(saved, CrossEntropy<float>().backward(logits, batch.labels));
        optimiser.step();
    }
    double seen = 0;
    for (int b = 0; b < batches; ++b) seen += percent_right(network, batch_number(b)) / batches;
    std::printf("   %5.0f%%  %5.0f%%", seen, percent_right(network, strokes(500, Random(2))));
}

}  // namespace

int main() {
    std::printf("One layer, from %d numbers to %d\n", inputs, outputs);
    std::printf("  convolution  (%d * %d * 1 + 1) * %d = %d parameters\n", f, f, kernels,
                count_parameters(convolutional().layer(0).tensors()));
    std::printf("  dense        (%d + 1) * %d = %d parameters\n", inputs, outputs,
                count_parameters(dense().layer(1).tensors()));

    std::printf("\nDoes the stroke lie or stand? Right answers, on pictures seen and new\n");
    std::printf("              convolution            dense\n");
    std::printf("examples     seen     new     seen     new\n");
    for (const int batches : {1, 16, 64}) {
        std::printf("%8d", 16 * batches);
        train_and_mark(convolutional(), 0.05, batches);
        train_and_mark(dense(), 0.003, batches);
        std::printf("\n");
    }
    std::printf("\nThe gap between seen and new is overfitting. More data closes it.\n");
}
