#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "checkpoint.hpp"

/// A new run never destroys what an earlier one of the same name has left.
namespace glassnet {

/// Makes the output's folder, and refuses an output that is a folder or has a run unfinished: that
/// run may still be going, or its owner may just have forgotten to resume.
inline void expect_free(const RunFiles& files) {
    namespace fs = std::filesystem;
    std::error_code problem;
    const fs::file_status old = fs::status(files.model, problem);
    if (!files.model.has_filename() || (fs::exists(old) && !fs::is_regular_file(old))) {
        throw Error(to_utf8(files.model) +
                    ": the output must be a file, such as model.safetensors");
    }
    fs::create_directories(fs::absolute(files.model).parent_path(), problem);
    if (problem)
        throw Error(to_utf8(files.model) + ": cannot make its folder: " + problem.message());

    if (!is_taken(files.checkpoint)) return;
    if (metadata_text(Safetensors::read(files.checkpoint), "finished") == "true") return;
    throw Error(to_utf8(files.checkpoint) + ": an unfinished run is saved here. Continue it with " +
                "`train --resume`, choose another output name, or delete this file to start again");
}

/// Renames an earlier model, with its checkpoint and report, to the first free "NAME.1",
/// "NAME.2"...
inline void set_aside(const RunFiles& files, const Monitor& monitor) {
    expect_free(files);
    const auto any_taken = [](const RunFiles& set) {
        return is_taken(set.model) || is_taken(set.checkpoint) || is_taken(set.report);
    };
    if (!any_taken(files)) return;
    RunFiles aside = files;
    for (int number = 1; any_taken(aside); ++number) {
        aside = RunFiles(files.beside("." + std::to_string(number) + ".safetensors"));
    }
    for (const auto part : {&RunFiles::checkpoint, &RunFiles::report, &RunFiles::model}) {
        if (!is_taken(files.*part)) continue;
        std::error_code problem;
        std::filesystem::rename(files.*part, aside.*part, problem);
        if (problem) throw Error(to_utf8(files.*part) + ": cannot move it: " + problem.message());
        monitor.note("kept the earlier " + to_utf8(files.*part) + " as " + to_utf8(aside.*part));
    }
}

/// `save(file)` writes a new run's first model. What an earlier run left is set aside only after
/// that has worked, so a full disk or a kill during the writing changes nothing.
template <class Save>
void take_over(const RunFiles& files, const Monitor& monitor, const Save& save) {
    expect_free(files);
    const std::filesystem::path fresh = partial_file_beside(files.model);
    std::error_code problem;
    try {
        save(fresh);
        set_aside(files, monitor);
        std::filesystem::rename(fresh, files.model, problem);
        if (problem) throw Error(to_utf8(fresh) + ": cannot write it: " + problem.message());
    } catch (const Error& error) {
        std::filesystem::remove(fresh, problem);
        const std::string text = error.what(), hidden = to_utf8(fresh);
        if (!text.starts_with(hidden)) throw;
        throw Error(to_utf8(files.model) + text.substr(hidden.size()));
    }
}

/// Whether the run goes on from a checkpoint. Call this before reading any picture, so that a run
/// that cannot start says so at once. A run that was killed before its first save begins again.
inline bool will_resume(const RunPlan& plan) {
    if (!plan.resume || !is_taken(plan.files.checkpoint)) {
        expect_free(plan.files);
        return false;
    }
    const Safetensors file = Safetensors::read(plan.files.checkpoint);
    read_run_state(file);
    if (!is_taken(plan.files.model)) {
        file.fail("its best model so far, " + to_utf8(plan.files.model) +
                  ", is missing; put it back to resume");
    }
    return true;
}

}  // namespace glassnet
