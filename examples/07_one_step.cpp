// MobileNetV2 takes one step of learning on one photo. docs/backprop.md follows it in a debugger.
//   07_one_step mobilenet_v2.safetensors examples/photos/chelsea.png tabby

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include <glassnet/io/classifier_model.hpp>
#include <glassnet/io/image_file.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/optim/sgd.hpp>
#include <glassnet/vision/preprocess.hpp>

using namespace glassnet;

namespace {

void one_step(MobileNetV2<>& network, const Tensor<float>& picture, const std::vector<int>& label) {
    const CrossEntropy<float> cross_entropy;
    Sgd optimiser(network.tensors(), 0.001);

    MobileNetV2<>::Saved saved;
    const Tensor<float> logits = network.forward(picture, saved);
    const float loss = cross_entropy.forward(logits, label);

    const Tensor<float> dlogits = cross_entropy.backward(logits, label);
    network.backward(saved, dlogits);
    optimiser.step();

    const float after = cross_entropy.forward(network.forward(picture), label);
    std::printf("The loss went from %.4f to %.4f, and the score from %.4f to %.4f.\n", loss, after,
                std::exp(-loss), std::exp(-after));
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) throw Error("usage: 07_one_step MODEL PHOTO LABEL");
    ClassifierModel model = load_classifier_model(argv[1]);
    if (model.head != Head::dense) throw Error("this example needs a model with a dense head");
    const auto found = std::find(model.labels.begin(), model.labels.end(), argv[3]);
    if (found == model.labels.end()) throw Error("the model has no class " + std::string(argv[3]));
    const int label = static_cast<int>(found - model.labels.begin());

    // One photo is no batch to take statistics from, and without dropout every run is the same.
    for (BatchNorm<float>* norm : model.network.backbone.norms()) norm->frozen = true;
    model.network.dropout.rate = 0;

    one_step(model.network, preprocess(read_image(argv[2]), model.preprocessing), {label});
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
