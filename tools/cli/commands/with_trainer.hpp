#pragma once

#include <filesystem>

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

#include "../frame/model_options.hpp"
#include "../training/console.hpp"

namespace glassnet::cli {

/// Calls `job` with a trainer on the path that the options ask for.
template <class Job>
auto with_trainer(const ModelOptions& options, Console& console, const Job& job) {
    const ReadPicture read = [](const std::filesystem::path& file) { return read_image(file); };
    const RunOptions run = options.run_on(options.threads);
    if (options.plain) return job(PlainTrainer(read, run, console.monitor()));
    return job(Trainer(read, run, console.monitor()));
}

}  // namespace glassnet::cli
