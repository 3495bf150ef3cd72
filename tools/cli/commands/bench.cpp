#include <algorithm>
#include <functional>

#include "../frame/json_lines.hpp"
#include "../frame/model_options.hpp"
#include "../frame/progress.hpp"
#include "../frame/terminal.hpp"
#include "../weights/fetch.hpp"
#include "bench_workload.hpp"
#include "table.hpp"

namespace glassnet::cli {
namespace {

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

double median_of(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

WorkloadOptions workload_options(const Arguments& arguments) {
    const bool train = arguments.has("train");
    WorkloadOptions work{train, train ? 32 : 1};
    if (arguments.has("batch")) work.batch = arguments.integer("batch", 1, 1024);
    if (arguments.has("size")) work.width = work.height = arguments.integer("size", 1, 4096);
    if (arguments.has("height")) {
        if (!arguments.has("size"))
            throw UsageError("--height needs --size, which is then the width");
        work.height = arguments.integer("height", 1, 4096);
    }
    return work;
}

/// `peak` is in multiply-adds a millisecond, for all the threads together.
void print_layers(PassTimes pass, const std::vector<double>& totals, double peak, bool json) {
    PartTimes all{"all", pass.front()->input, pass.back()->output, 0, totals};
    for (const auto& part : pass) all.multiply_adds += part->multiply_adds;
    pass.push_back(std::make_shared<PartTimes>(all));
    if (!json) {
        print(padded("Part", 11) + padded("Input", 22) + padded("Multiply-adds", -14) +
              padded("ms", -9) + padded("Of peak", -9) + "\n");
    }
    int blocks = 0;
    for (const auto& part : pass) {
        const std::string name =
            part->kind == "block" ? "block " + std::to_string(blocks++) : part->kind;
        const double time = median_of(part->milliseconds);
        const double share = static_cast<double>(part->multiply_adds) / time / peak;
        print(json ? json_line({{"part", name},
                                {"multiply_adds", part->multiply_adds},
                                {"median_ms", time},
                                {"share_of_peak", share}})
                   : padded(name, 11) + padded(to_string(part->input), 22) +
                         padded(with_commas(part->multiply_adds), -14) +
                         padded(decimals(time, 3), -9) +
                         padded(decimals(100 * share, 0) + "%", -9) + "\n");
    }
    if (!json)
        print("The measured peak is " + decimals(peak / 1e6, 1) +
              " billion multiply-adds a second.\n");
}

int run_bench(const Arguments& arguments) {
    const ModelOptions options(arguments);
    WorkloadOptions work = workload_options(arguments);
    const int runs = arguments.has("runs") ? arguments.integer("runs", 1, 1'000'000) : 0;
    PassTimes layers;
    if (arguments.has("layers")) {
        if (work.train || options.plain)
            throw UsageError("--layers times a fast pass; leave out --train and --plain");
        work.layers = &layers;
    }

    const Safetensors file = Safetensors::read(resolve_model(options.model));
    const Workload workload = architecture_of(file) == "ssdlite"
                                  ? make_workload(load_detector_model(file), options, work)
                                  : make_workload(load_classifier_model(file), options, work);
    const std::vector<double> times = time_runs(runs, workload.run);

    const fast::Inference one_core(options.run_on(1));
    const double median = median_of(times);
    const std::string isa(options.plain ? "plain" : fast::name(one_core.isa()));
    const std::string precision = arguments.text("precision");
    const int threads = options.plain ? 1 : options.threads;
    if (work.layers) print_layers(layers, times, threads * measure_peak(one_core), options.json);
    if (options.json) {
        print(json_line({{"median_ms", median},
                         {"fastest_ms", times.front()},
                         {"isa", isa},
                         {"precision", precision},
                         {"threads", threads},
                         {"batch", work.batch},
                         {"runs", times.size()}}));
        return 0;
    }
    print(std::string(work.train ? "A training step" : "A pass") + " takes " + decimals(median, 2) +
          " ms: the median of " + std::to_string(times.size()) +
          " runs, of which the fastest took " + decimals(times.front(), 2) + ".\n" + "Input " +
          to_string(workload.input) + ", " + precision + ", " + isa + ", " +
          std::to_string(threads) + (threads == 1 ? " thread.\n" : " threads.\n"));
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
                {"layers", "", "Show each block's time, and its share of the measured peak"},
                {"size", "N", "The input's width and height (default: the model's own)"},
                {"height", "N", "Another height than --size"},
                {"runs", "N", "How many times (default: enough for two seconds)"},
            }),
            run_bench};
}

}  // namespace glassnet::cli
