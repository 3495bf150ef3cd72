// Usage: host_program MODEL PHOTO fp32|int16 [tiny]
// Prints the median milliseconds from pixels to an answer, on one thread. With "tiny", every other
// weight of each convolution is a denormal number, as weight decay leaves them in dead channels.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

using namespace glassnet;

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    ClassifierModel model = load_classifier_model(words.at(0));
    for (const NamedTensor<float>& tensor : model.network.tensors()) {
        if (words.back() != "tiny" || !tensor.name.ends_with("conv.weight")) continue;
        for (int i = 0; i < tensor.value->size(); i += 2) (*tensor.value)[i] = 1e-40F;
    }
    const Precision precision = words.at(2) == "int16" ? Precision::int16 : Precision::fp32;
    const Classifier classifier(model, RunOptions{1, precision});
    const Image photo = read_image(words.at(1));

    std::vector<double> times(21);
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        classifier.classify(photo);
        const auto taken = std::chrono::steady_clock::now() - start;
        time = std::chrono::duration<double, std::milli>(taken).count();
    }
    std::sort(times.begin(), times.end());
    std::printf("%f\n", times[times.size() / 2]);
}
