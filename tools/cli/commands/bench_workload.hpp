#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <glassnet/detect/multibox_loss.hpp>
#include <glassnet/fast/inference.hpp>
#include <glassnet/fast/training.hpp>
#include <glassnet/io/classifier_model.hpp>
#include <glassnet/io/detector_model.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/optim/sgd.hpp>

#include "../frame/model_options.hpp"
#include "bench_layers.hpp"

namespace glassnet::cli {

struct WorkloadOptions {
    bool train;
    int batch;
    int width = 0, height = 0;    ///< 0 is the model's own.
    PassTimes* layers = nullptr;  ///< If given, it receives the times of a pass's parts.
};

/// What `bench` times: a pass or a training step, on made-up pictures and labels.
struct Workload {
    Shape input;
    std::function<void()> run;
};

template <template <class> class Network, class Path>
std::function<void()> pass_of(const Network<Plain<float>>& plain, const Path& path,
                              const Tensor<float>& pictures) {
    const auto network = std::make_shared<Network<Path>>(plain, path);
    return [=] { network->forward(pictures); };
}

/// `slope` turns the network's output into the loss's gradient.
template <template <class> class Network, class Path, class Slope>
std::function<void()> step_of(const Network<Plain<float>>& plain, const Path& path,
                              const Tensor<float>& pictures, const Slope& slope) {
    const auto network = std::make_shared<Network<Path>>(plain, path);
    const auto saved = std::make_shared<typename Network<Path>::Saved>();
    Sgd optimiser(network->tensors(), 1e-4, {.momentum = 0.9});
    return [=]() mutable {
        optimiser.zero_gradients();
        network->backward(*saved, slope(network->forward(pictures, *saved)));
        optimiser.step();
    };
}

inline auto made_up_loss(const ClassifierModel& model, int batch) {
    if (model.labels.empty()) throw Error("a model without classes has no training step to time");
    std::vector<int> labels(batch);
    for (int n = 0; n < batch; ++n) labels[n] = n % static_cast<int>(model.labels.size());
    return [labels](const Tensor<float>& logits) {
        const CrossEntropy<float> loss;
        if (!is_finite(loss.forward(logits, labels))) throw Error("the loss is no longer finite");
        return loss.backward(logits, labels);
    };
}

inline auto made_up_loss(const DetectorModel& model, int batch) {
    const std::vector<Truth> objects = {{1, {0.1, 0.2, 0.5, 0.6}}, {1, {0.7, 0.6, 0.2, 0.2}}};
    const std::vector<std::vector<Truth>> truths(batch, objects);
    return [truths, loss = MultiboxLoss<float>{model.anchors()}](const Predictions<float>& found) {
        MultiboxLoss<float>::Saved saved;
        if (!is_finite(loss.forward(found, truths, saved)))
            throw Error("the loss is no longer finite");
        return loss.backward(found, saved);
    };
}

template <class Model>
Workload make_workload(Model model, const ModelOptions& options, const WorkloadOptions& work) {
    if (work.width > 0)
        model.preprocessing = model.preprocessing.with_size(work.width, work.height);
    const int batch = work.batch;
    const Shape input{batch, model.preprocessing.height, model.preprocessing.width, 3};
    Tensor<float> pictures(input);
    Random random(0);
    for (float& value : pictures.values) value = static_cast<float>(random.uniform(-1, 1));

    const RunOptions threads = options.run_on(options.threads);
    if (work.layers)
        return {input,
                pass_of(model.network, TimedPath{fast::Inference(threads), work.layers}, pictures)};
    if (!work.train) {
        return {input, options.plain ? pass_of(model.network, Plain<float>(), pictures)
                                     : pass_of(model.network, fast::Inference(threads), pictures)};
    }
    const auto slope = made_up_loss(model, batch);
    if (options.plain) return {input, step_of(model.network, Plain<float>(), pictures, slope)};
    fast::Training path(threads);
    path.input_gradient = false;
    return {input, step_of(model.network, path, pictures, slope)};
}

}  // namespace glassnet::cli
