#include <algorithm>
#include <chrono>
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

int run_bench(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const bool train = arguments.has("train");
    const int usual_batch = train ? 32 : 1;
    const int batch = arguments.has("batch") ? arguments.integer("batch", 1, 1024) : usual_batch;
    const int runs = arguments.has("runs") ? arguments.integer("runs", 1, 1'000'000) : 0;

    const Safetensors file = Safetensors::read(resolve_model(options.model));
    const Workload workload =
        architecture_of(file) == "ssdlite"
            ? make_workload(load_detector_model(file), options, train, batch)
            : make_workload(load_classifier_model(file), options, train, batch);
    const std::vector<double> times = time_runs(runs, workload.run);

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
          to_string(workload.input) + ", fp32, " + isa + ", " + std::to_string(threads) +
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
