#pragma once

#include <string>
#include <vector>

#include <glassnet/models/run_options.hpp>

#include "command.hpp"

namespace glassnet::cli {

inline constexpr const char* default_classifier = "mobilenet_v2";

/// A command's own options, followed by those of every command that runs a model.
std::vector<Option> with_model_options(std::vector<Option> own,
                                       const std::string& default_model = default_classifier);

/// The values of those options, checked.
struct ModelOptions {
    std::string model;  ///< A file or a catalogue name: see `resolve_model`.
    int threads;        ///< At least 1. It counts every busy thread, those that decode included.
    bool plain;
    bool json;
    Precision precision = Precision::fp32;

    explicit ModelOptions(const Arguments& arguments);

    RunOptions run_on(int thread_count) const { return {thread_count, precision}; }
};

}  // namespace glassnet::cli
