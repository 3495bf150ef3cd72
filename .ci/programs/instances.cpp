// Instantiates the main templates, for compilers that only check it. Every header is included
// before it.

#include <glassnet/glassnet.hpp>

namespace glassnet {

template class BasicClassifier<fast::Inference>;
template class BasicDetector<fast::Inference>;
template class BasicProbe<fast::Training, fast::Inference>;
template class BasicTrainer<fast::Training, fast::Inference>;
template class BasicDetectorTrainer<fast::Training, fast::Inference>;

template class BasicClassifier<Plain<float>>;
template class BasicDetector<Plain<float>>;
template class BasicProbe<Plain<float>>;

void look_inside(Probe& probe, const Image& picture) {
    explain(probe, picture);
    fgsm(probe, picture);
    iterated_attack(probe, picture);
    try_patch(probe.classifier(), picture, train_patch(probe, {picture}, 0), 0);
}

bool check_a_network(const Tensor<double>& x) {
    Sequential<Plain<double>> network;
    network.add(Dense<double>(2, 4));
    network.add(Tanh<double>());
    return check_gradients(network, x).faults.empty();
}

/// The fault that narrow_paths.query looks for, to show that it can find one.
std::filesystem::path narrow_path(const std::string& name) { return name; }

}  // namespace glassnet
