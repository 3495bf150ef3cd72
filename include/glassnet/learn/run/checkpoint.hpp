#pragma once

#include <string>
#include <vector>

#include "../../io/model_file.hpp"
#include "manifest.hpp"
#include "plan.hpp"

/// A checkpoint is a safetensors file with all that a run needs to go on as if it had never
/// stopped. docs/training.md specifies it.
namespace glassnet {

inline constexpr int checkpoint_format_version = 1;

inline std::string epoch_to_json(const EpochResult& result) {
    const auto pair = [](const Figure& one) {
        return "[" + json_string(one.name) + "," + json_number(one.value) + "]";
    };
    return R"({"loss":)" + json_number(result.loss) +                 //
           R"(,"seconds":)" + json_number(result.seconds) +           //
           R"(,"best_epoch":)" + std::to_string(result.best_epoch) +  //
           R"(,"figures":)" + json_array(result.figures, pair) + "}";
}

inline EpochResult epoch_from_json(const Json& json, int epoch) {
    EpochResult result{
        epoch, json["loss"].number(), json["seconds"].number(), json["best_epoch"].integer(), {}};
    if (result.best_epoch < 0 || result.best_epoch > epoch) throw Error("no such best epoch");
    for (const Json& pair : json["figures"].array()) {
        if (pair.array().size() != 2) throw Error("a figure is a name and a value");
        result.figures.push_back({pair.items[0].string(), pair.items[1].number()});
    }
    return result;
}

inline void save_checkpoint(const RunPlan& plan, const Manifest& manifest, const RunState& state,
                            const NamedTensors<float>& tensors) {
    Metadata metadata = {{"format", "glassnet-checkpoint"},
                         {"format_version", std::to_string(checkpoint_format_version)},
                         {"pictures", manifest.lines},
                         {"history", json_array(state.history, epoch_to_json)},
                         {"step", std::to_string(state.step)},
                         {"loss_sum", json_number(state.loss_sum)},
                         {"seconds", json_number(state.seconds)},
                         {"finished", state.finished_epochs() == plan.epochs ? "true" : "false"}};
    for (const auto& [name, value] : plan.settings()) metadata["setting." + name] = value;
    save_weights(plan.files.checkpoint, tensors, metadata);
}

inline RunState read_run_state(const Safetensors& file) {
    if (metadata_text(file, "format") != "glassnet-checkpoint") file.fail("this is no checkpoint");
    const auto integer = [](const Json& json) { return json.integer(); };
    const auto number = [](const Json& json) { return json.number(); };
    const int version = read_metadata(file, "format_version", integer);
    if (version < 1 || version > checkpoint_format_version) {
        file.fail("this checkpoint has format version " + std::to_string(version) +
                  ", which this glassnet cannot read; update glassnet");
    }
    const auto epochs = [](const Json& json) {
        std::vector<EpochResult> history;
        for (const Json& item : json.array()) {
            history.push_back(epoch_from_json(item, static_cast<int>(history.size())));
        }
        return history;
    };
    RunState state{read_metadata(file, "history", epochs), read_metadata(file, "step", integer),
                   read_metadata(file, "loss_sum", number), read_metadata(file, "seconds", number)};
    if (state.history.empty() || state.step < 0) file.fail("the checkpoint is damaged");
    return state;
}

inline void refuse_changes(const Safetensors& file, const std::vector<std::string>& changes) {
    if (changes.empty()) return;
    std::string list;
    for (const std::string& change : changes) list += "\n  " + change;
    file.fail("this run cannot be resumed, because it would not be the same run:" + list +
              "\nPut these back as they were, or start a new run with another output name");
}

inline void expect_same_settings(const Safetensors& file, const RunPlan& plan) {
    std::vector<std::string> changes;
    for (const auto& [name, now] : plan.settings()) {
        const auto stored = file.metadata.find("setting." + name);
        const std::string then = stored == file.metadata.end() ? "not set" : stored->second;
        if (json_string(then) != json_string(now)) {
            changes.push_back(name + " was " + then + ", and is now " + now);
        }
    }
    refuse_changes(file, changes);
}

inline void expect_same_pictures(const Safetensors& file, const Manifest& manifest) {
    refuse_changes(file, manifest.changes_since({metadata_text(file, "pictures")}));
}

}  // namespace glassnet
