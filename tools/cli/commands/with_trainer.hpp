#pragma once

#include <filesystem>

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

#include "../frame/model_options.hpp"
#include "../training/console.hpp"

namespace glassnet::cli {

/// Calls `job` with a trainer of this kind, on the path that the options ask for.
template <template <class, class> class Kind, class Job>
auto with_trainer(const ModelOptions& options, const Monitor& monitor, const Job& job) {
    const ReadPicture read = [](const std::filesystem::path& file) { return read_image(file); };
    const RunOptions run = options.run_on(options.threads);
    if (options.plain) return job(Kind<Plain<float>, Plain<float>>(read, run, monitor));
    return job(Kind<fast::Training, fast::Inference>(read, run, monitor));
}

/// The same for classifiers.
template <class Job>
auto with_trainer(const ModelOptions& options, Console& console, const Job& job) {
    return with_trainer<BasicTrainer>(options, console.monitor(), job);
}

}  // namespace glassnet::cli
