#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <glassnet/io/classifier_model.hpp>
#include <glassnet/learn/evaluation.hpp>

#include "../frame/command.hpp"

namespace glassnet::cli {

std::vector<Option> calibration_options();

/// What `evaluate` says about calibration, and the files that `--diagram` and `--calibrate` ask
/// for.
class CalibrationReport {
public:
    /// Refuses at once to write over the model, the data or a picture.
    CalibrationReport(const Arguments& arguments, const std::filesystem::path& model_file);

    bool needs_logits() const { return !new_model_.empty(); }

    /// Writes the files, and fills `figures` and `text`.
    void make(const ClassifierModel& model, const Evaluation& evaluation);

    Figures figures;
    std::string text;

private:
    std::string name_;
    std::filesystem::path diagram_, new_model_;
};

}  // namespace glassnet::cli
