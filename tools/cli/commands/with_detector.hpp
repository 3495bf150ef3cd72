#pragma once

#include <glassnet/detector.hpp>
#include <glassnet/fast/inference.hpp>

#include "../frame/model_options.hpp"
#include "../weights/fetch.hpp"

namespace glassnet::cli {

inline constexpr const char* default_detector = "ssdlite_coco";

/// Loads `--model` on the path that `--plain` chooses, and returns `use(detector)`.
template <class Use>
int with_detector(const ModelOptions& options, int threads, const Use& use) {
    const std::filesystem::path file = resolve_model(options.model);
    if (options.plain) return use(PlainDetector::load(file));
    return use(BasicDetector<fast::Inference>::load(file, options.run_on(threads)));
}

}  // namespace glassnet::cli
