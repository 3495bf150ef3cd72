#pragma once

#include <glassnet/classifier.hpp>
#include <glassnet/fast/inference.hpp>

#include "../frame/model_options.hpp"
#include "../weights/fetch.hpp"

namespace glassnet::cli {

/// Loads `--model` on the path that `--plain` chooses, and returns `use(classifier)`.
template <class Use>
int with_classifier(const ModelOptions& options, int threads, const Use& use) {
    const std::filesystem::path file = resolve_model(options.model);
    if (options.plain) return use(PlainClassifier::load(file));
    return use(BasicClassifier<fast::Inference>::load(file, options.run_on(threads)));
}

}  // namespace glassnet::cli
