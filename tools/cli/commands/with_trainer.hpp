#pragma once

#include <glassnet/glassnet.hpp>

#include "../frame/model_options.hpp"
#include "../frame/read_picture.hpp"
#include "../training/console.hpp"

namespace glassnet::cli {

/// Calls `job` with a trainer of this kind, on the path that the options ask for.
template <template <class, class> class Kind, class Job>
auto with_trainer(const ModelOptions& options, const Monitor& monitor, const Job& job) {
    const auto run_job = [&](auto&& trainer) {
        if constexpr (requires { trainer.inspect; }) trainer.inspect = inspect_picture;
        return job(trainer);
    };
    const RunOptions run = options.run_on(options.threads);
    if (options.plain) return run_job(Kind<Plain<float>, Plain<float>>(read_picture, run, monitor));
    return run_job(Kind<fast::Training, fast::Inference>(read_picture, run, monitor));
}

/// The same for classifiers.
template <class Job>
auto with_trainer(const ModelOptions& options, Console& console, const Job& job) {
    return with_trainer<BasicTrainer>(options, console.monitor(), job);
}

}  // namespace glassnet::cli
