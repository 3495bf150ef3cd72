// Training from timm's weights at full size, beside PyTorch's: see generate_torch_ten_steps.py.
#include <doctest/doctest.h>

#include <cmath>
#include <string>
#include <vector>

#include <glassnet/fast/training.hpp>
#include <glassnet/io/timm.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/optim/sgd.hpp>

#include "../support/data.hpp"
#include "../support/tensors.hpp"

using namespace glassnet;

namespace {

/// What one step finds. All the tensors of a kind are joined into one.
struct Step {
    Tensor<double> loss, gradient, statistics;

    void add(bool learned, const Tensor<double>& tensor) {
        Tensor<double>& all = learned ? gradient : statistics;
        all.values.insert(all.values.end(), tensor.values.begin(), tensor.values.end());
        all.shape = {all.size()};
    }
};

template <class Network, class T = typename Network::Number>
Step our_step(Network& network, const std::filesystem::path& folder) {
    const auto pictures = Safetensors::read(folder / "pictures.safetensors").tensor<T>("pictures");
    const std::vector<int> labels = {285, 967};
    network.dropout.rate = 0;
    zero_gradients(network.tensors());
    typename Network::Saved saved;
    const Tensor<T> logits = network.forward(pictures, saved);
    network.backward(saved, CrossEntropy<T>().backward(logits, labels));

    Step step{{{1}, {CrossEntropy<T>().forward(logits, labels)}}, {}, {}};
    for (const NamedTensor<T>& tensor : network.tensors()) {
        step.add(tensor.grad, (tensor.grad ? tensor.grad : tensor.value)->template as<double>());
    }
    return step;
}

Step pytorch_step(const MobileNetV2<>& network, const std::filesystem::path& folder,
                  const std::string& name) {
    const Safetensors file = Safetensors::read(folder / (name + ".safetensors"));
    Step step{file.tensor<double>("loss"), {}, {}};
    int place = 0;
    for (const NamedTensor<float>& tensor : tensors_of(network)) {
        step.add(tensor.grad, file.tensor<double>(std::to_string(place++)));
    }
    return step;
}

MobileNetV2<> timm_network(const std::filesystem::path& file) {
    return import_timm(file, std::vector<std::string>(1000, "class")).network;
}

}  // namespace

TEST_CASE("ten SGD steps in double match PyTorch's to 1e-8" * doctest::test_suite("slow")) {
    const auto weights = test::timm_file(), folder = test::reference_file("ten_steps");
    if (!weights || !folder) return;
    MobileNetV2<> start = timm_network(*weights);
    MobileNetV2<Plain<double>> network(1000);
    copy_values(start.tensors(), network.tensors());
    Sgd optimiser(network.tensors(), 1e-3, {.momentum = 0.9, .weight_decay = 4e-5});
    for (int step = 0; step < 10; ++step) {
        CAPTURE(step);
        const Step ours = our_step(network, *folder);
        const Step theirs = pytorch_step(start, *folder, "step" + std::to_string(step));
        CHECK(test::relative_error(ours.loss, theirs.loss) < 1e-8);
        CHECK(test::relative_error(ours.gradient, theirs.gradient) < 1e-8);
        CHECK(test::relative_error(ours.statistics, theirs.statistics) < 1e-8);
        optimiser.step();
    }
}

TEST_CASE("a fast step errs at most three times as much as PyTorch's float" *
          doctest::test_suite("slow")) {
    const auto folder = test::reference_file("ten_steps");
    if (!folder) return;
    const MobileNetV2<> start = timm_network(*folder / "off_the_kinks.safetensors");
    const Step exact = pytorch_step(start, *folder, "double0");
    const Step theirs = pytorch_step(start, *folder, "float0");
    for (const fast::Isa isa : fast::supported_isas()) {
        INFO(std::string(fast::name(isa)));
        MobileNetV2<fast::Training> network(start, fast::Training({.threads = 2}, isa));
        const Step ours = our_step(network, *folder);
        for (const auto part : {&Step::gradient, &Step::statistics}) {
            CHECK(test::relative_error(ours.*part, exact.*part) <=
                  3 * test::relative_error(theirs.*part, exact.*part));
        }
        // The loss is one number, which either side may hit by luck, so its bound is fixed.
        CHECK(test::relative_error(ours.loss, exact.loss) < 1e-5);
    }
}
