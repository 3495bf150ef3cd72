#include "calibration.hpp"

#include <glassnet/explain/calibration_page.hpp>
#include <glassnet/io/picture_files.hpp>

#include "../frame/terminal.hpp"

namespace glassnet::cli {

std::vector<Option> calibration_options() {
    return {{"diagram", "PAGE", "Write a classifier's reliability diagram, as HTML"},
            {"calibrate", "FILE", "Fit a temperature, and write the classifier with it to FILE"}};
}

CalibrationReport::CalibrationReport(const Arguments& arguments,
                                     const std::filesystem::path& model_file)
    : name_(to_utf8(model_file.filename())) {
    const auto output = [&](const std::string& option, const char* kind) -> std::filesystem::path {
        if (!arguments.has(option)) return {};
        std::filesystem::path file = from_utf8(arguments.text(option));
        refuse_to_overwrite(model_file, file);
        refuse_to_overwrite(from_utf8(arguments.operands[0]), file);
        if (has_picture_extension(file))
            throw UsageError("--" + option + " writes no picture; choose another name");
        refuse_to_replace_other_than(kind, file);
        return file;
    };
    diagram_ = output("diagram", "a web page");
    new_model_ = output("calibrate", "a safetensors file");
    if (needs_logits() && diagram_.lexically_normal() == new_model_.lexically_normal()) {
        throw UsageError("--diagram and --calibrate need a file each");
    }
}

void CalibrationReport::make(const ClassifierModel& model, const Evaluation& evaluation) {
    const auto prepared = [](const std::filesystem::path& file) {
        if (file.has_parent_path()) create_directories(file.parent_path());
        return file;
    };
    const double error = calibration_error(evaluation.answers);
    figures = {{"ece", error}};
    text = "\ncalibration error " + html::percent(error) + "\n";
    std::string sections = html::reliability_section("As it is", evaluation.answers);

    if (needs_logits()) {
        ClassifierModel calibrated = model;
        calibrated.temperature = fit_temperature(evaluation.logits, evaluation.answers);
        save_model(prepared(new_model_), calibrated);
        const std::vector<Decision> after =
            at_temperature(evaluation.logits, evaluation.answers, calibrated.temperature);
        const std::string temperature = decimals(calibrated.temperature, 2);
        figures.push_back({"temperature", calibrated.temperature});
        figures.push_back({"calibrated_ece", calibration_error(after)});
        text += "at a temperature of " + temperature + " it is " +
                html::percent(calibration_error(after)) + " on these pictures; wrote " +
                printable(to_utf8(new_model_)) + "\n";
        sections += html::reliability_section("At a temperature of " + temperature, after);
    }
    if (diagram_.empty()) return;
    write_file(prepared(diagram_), html::calibration_page(name_, sections));
    text += "the reliability diagram is in " + printable(to_utf8(diagram_)) + "\n";
}

}  // namespace glassnet::cli
