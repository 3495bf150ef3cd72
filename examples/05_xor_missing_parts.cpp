// The network of 05_xor.cpp, and what becomes of it when one part is taken away. Handbook 5.1.

#include <cstdio>
#include <vector>

#include <glassnet/layers/sigmoid.hpp>
#include <glassnet/layers/tanh.hpp>
#include <glassnet/losses/squared_error.hpp>
#include <glassnet/models/sequential.hpp>
#include <glassnet/optim/sgd.hpp>

#include "support/gallery.hpp"

using namespace handbook;

namespace {

using Network = Sequential<Plain<double>>;

struct Parts {
    bool bias = true, activation = true, hidden_layer = true;
};

Network build(const Parts& parts) {
    Network network(/*seed=*/1);
    if (parts.hidden_layer) {
        network.add(Dense<double>(2, 4));
        if (parts.activation) network.add(Tanh<double>());
    }
    network.add(Dense<double>(parts.hidden_layer ? 4 : 2, 1));
    network.add(Sigmoid<double>());
    return network;
}

/// The answer, from 0 (black) to 1 (white), at every point round the four that were taught.
Image draw_answers(const Network& network) {
    Plane<double> answers(160, 160);
    for (int row = 0; row < 160; ++row)
        for (int column = 0; column < 160; ++column) {
            const Tensor<double> point({1, 2}, {(column - 30) / 100.0, (130 - row) / 100.0});
            answers(row, column) = network.forward(point)[0];
        }
    Image picture = to_grey(answers, 0, 1);
    for (const int a : {0, 1})
        for (const int b : {0, 1})
            fill_box(picture, {27 + 100 * a, 127 - 100 * b, 7, 7},
                     a == b ? ink::blue : ink::orange);
    return picture;
}

Image learn_xor(const char* name, const Parts& parts, const char* why) {
    const Tensor<double> x({4, 2}, {0, 0, 0, 1, 1, 0, 1, 1});
    const Tensor<double> target({4, 1}, {0, 1, 1, 0});
    Network network = build(parts);

    // Biases start at 0, and stay there if the optimiser never hears of them.
    NamedTensors<double> learning;
    for (const NamedTensor<double>& tensor : network.tensors()) {
        if (parts.bias || !tensor.name.ends_with("bias")) learning.push_back(tensor);
    }
    Sgd optimiser(learning, 0.5, {.momentum = 0.9});
    Network::Saved saved;
    for (int step = 0; step < 2000; ++step) {
        const Tensor<double> y = network.forward(x, saved);
        optimiser.zero_gradients();
        network.backward(saved, SquaredError<double>().backward(y, target));
        optimiser.step();
    }

    const Tensor<double> y = network.forward(x);
    std::printf("%-16s %.2f  %.2f  %.2f  %.2f   %s\n", name, y[0], y[1], y[2], y[3], why);
    return draw_answers(network);
}

}  // namespace

int main() try {
    std::printf("inputs            0,0   0,1   1,0   1,1\n");
    std::printf("wanted              0     1     1     0\n");
    const std::vector<Image> maps = {
        learn_xor("every part", {}, "learned"),
        learn_xor("no bias", {.bias = false}, "weights times 0 are 0, and sigmoid(0) is 0.5"),
        learn_xor("no activation", {.activation = false}, "a sum of sums is still one sum"),
        learn_xor("no hidden layer", {.hidden_layer = false}, "one sum draws one straight line")};
    Gallery("05").hang("xor", sheet(maps, 2), "in that order; orange wants white, blue black");
} catch (const Error& error) {
    return fail(error);
}
