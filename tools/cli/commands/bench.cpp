#include <algorithm>
#include <chrono>
#include <functional>

#include <glassnet/fast/inference.hpp>
#include <glassnet/fast/training.hpp>
#include <glassnet/io/classifier_model.hpp>
#include <glassnet/losses/cross_entropy.hpp>
#include <glassnet/optim/sgd.hpp>

#include "../frame/json_lines.hpp"
#include "../frame/model_options.hpp"
#include "../frame/progress.hpp"
#include "../frame/terminal.hpp"
#include "../weights/fetch.hpp"
#include "table.hpp"

namespace glassnet::cli {
namespace {

double milliseconds_of(const std::function<void()>& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

/// The time of each run, fastest first. With `runs` of 0, enough to fill two seconds.
std::vector<double> time_runs(int runs, const std::function<void()>& action) {
    double last = 0;
    for (double spent = 0; spent < 50; spent += last) last = milliseconds_of(action);  // warms up
    std::vector<double> times(runs > 0 ? runs : std::max(3, static_cast<int>(2000 / last)));
    Progress progress("runs", std::ssize(times));
    for (int i = 0; i < std::ssize(times); ++i) {
        times[i] = milliseconds_of(action);
        progress.show(i + 1);
    }
    std::sort(times.begin(), times.end());
    return times;
}

template <class Path>
std::vector<double> time_passes(const ClassifierModel& model, const Path& path,
                                const Tensor<float>& pictures, int runs) {
    const MobileNetV2<Path> network(model.network, path);
    return time_runs(runs, [&] { network.forward(pictures); });
}

template <class Path>
std::vector<double> time_training_steps(const ClassifierModel& model, const Path& path,
                                        const Tensor<float>& pictures, int runs) {
    if (model.labels.empty()) throw Error("a model without classes has no training step to time");
    std::vector<int> labels(pictures.shape[0]);
    Random random(1);
    for (int& label : labels) label = random.below(static_cast<int>(model.labels.size()));

    MobileNetV2<Path> network(model.network, path);
    typename MobileNetV2<Path>::Saved saved;
    Sgd optimiser(network.tensors(), 1e-3, {.momentum = 0.9});
    const CrossEntropy<float> loss;
    return time_runs(runs, [&] {
        optimiser.zero_gradients();
        const Tensor<float> logits = network.forward(pictures, saved);
        if (!is_finite(loss.forward(logits, labels))) throw Error("the loss is no longer finite");
        network.backward(saved, loss.backward(logits, labels));
        optimiser.step();
    });
}

int run_bench(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const bool train = arguments.has("train");
    const int usual_batch = train ? 32 : 1;
    const int batch = arguments.has("batch") ? arguments.integer("batch", 1, 1024) : usual_batch;
    const int runs = arguments.has("runs") ? arguments.integer("runs", 1, 1'000'000) : 0;
    const ClassifierModel model = load_classifier_model(resolve_model(options.model));
    const int height = model.preprocessing.height, width = model.preprocessing.width;

    Tensor<float> pictures({batch, height, width, 3});
    Random random(0);
    for (float& value : pictures.values) value = static_cast<float>(random.uniform(-2, 2));

    std::vector<double> times;
    if (options.plain) {
        times = train ? time_training_steps(model, Plain<float>(), pictures, runs)
                      : time_passes(model, Plain<float>(), pictures, runs);
    } else if (train) {
        fast::Training path({.threads = options.threads});
        path.input_gradient = false;
        times = time_training_steps(model, path, pictures, runs);
    } else {
        times = time_passes(model, fast::Inference({.threads = options.threads}), pictures, runs);
    }

    const double median = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
    const std::string isa(options.plain ? "plain" : fast::name(fast::best_isa()));
    const int threads = options.plain ? 1 : options.threads;
    if (options.json) {
        print(json_line({{"median_ms", median},
                         {"fastest_ms", times.front()},
                         {"isa", isa},
                         {"precision", "fp32"},
                         {"threads", threads},
                         {"batch", batch},
                         {"runs", times.size()}}));
        return 0;
    }
    print(std::string(train ? "A training step" : "A pass") + " takes " + decimals(median, 2) +
          " ms: the median of " + std::to_string(times.size()) +
          " runs, of which the fastest took " + decimals(times.front(), 2) + ".\n" + "Input " +
          to_string(pictures.shape) + ", fp32, " + isa + ", " + std::to_string(threads) +
          (threads == 1 ? " thread.\n" : " threads.\n"));
    return 0;
}

}  // namespace

Command bench_command() {
    return {"bench",
            "",
            "Time a pass through the network, or a training step",
            "glassnet bench --train --batch 32 --threads 2",
            with_model_options({
                {"train", "", "Time forward with batch statistics, loss, backward and SGD"},
                {"batch", "N", "Pictures at a time (default: 1, or 32 with --train)"},
                {"runs", "N", "How many times (default: enough for two seconds)"},
            }),
            run_bench};
}

}  // namespace glassnet::cli
