#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <glassnet/glassnet.hpp>
#include <glassnet/learn/data/match_classes.hpp>

#include "../frame/model_options.hpp"

namespace glassnet::cli {

/// A classifier's file, for a command that needs its classes and its slopes.
inline ClassifierModel model_to_probe(const std::filesystem::path& file,
                                      const ModelOptions& options) {
    if (options.precision != Precision::fp32) {
        throw UsageError("slopes need --precision fp32: 16-bit integers have no backward pass");
    }
    ClassifierModel model = load_classifier_model(file);
    if (!model.labels.empty()) return model;
    throw Error(options.model +
                ": this model is a feature extractor, without classes; give it some with "
                "`glassnet teach`");
}

/// Calls `job` with a probe on the path that the options ask for.
template <class Job>
auto with_probe(const ClassifierModel& model, const ModelOptions& options, const Job& job) {
    if (options.plain) {
        PlainProbe probe(model);
        return job(probe);
    }
    Probe probe(model, {.threads = options.threads});
    return job(probe);
}

/// The class that an option names, by label or else by index, if the option is given.
inline std::optional<int> class_option(const Arguments& arguments, const std::string& option,
                                       const std::vector<std::string>& labels) {
    if (!arguments.has(option)) return std::nullopt;
    const std::string& name = arguments.text(option);
    const int count = static_cast<int>(labels.size()), index = as_class_index(name);
    if (const int place = match_classes({name}, labels)[0]; place >= 0) return place;
    if (0 <= index && index < count) return index;

    std::vector<std::string> alike;
    for (int k = 0; k < count; ++k) {
        if (loose_class_name(labels[k]).find(loose_class_name(name)) == std::string::npos) continue;
        alike.push_back(labels[k] + " (" + std::to_string(k) + ")");
    }
    throw UsageError("--" + option + " \"" + name +
                     "\" names no one class; give a label, or an index from 0 to " +
                     std::to_string(count - 1) +
                     (alike.empty() ? ". The labels: " + first_few(labels)
                                    : ". Perhaps: " + first_few(alike, 10)));
}

/// Counts from when it is made.
struct WorkClock {
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
};

}  // namespace glassnet::cli
