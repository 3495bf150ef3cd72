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

/// No run comes near this bound, below which sums of these numbers and a chart's axes stay finite.
inline double run_number(const Json& json) {
    const double value = json.number();
    if (value < -1e100 || value > 1e100) throw Error("no run gives the number " + json.text);
    return value;
}

inline EpochResult epoch_from_json(const Json& json, int epoch) {
    EpochResult result{epoch,
                       run_number(json["loss"]),
                       run_number(json["seconds"]),
                       json["best_epoch"].integer(),
                       {}};
    if (result.best_epoch < 0 || result.best_epoch > epoch) throw Error("no such best epoch");
    for (const Json& pair : json["figures"].array()) {
        if (pair.array().size() != 2) throw Error("a figure is a name and a value");
        result.figures.push_back({pair.items[0].string(), run_number(pair.items[1])});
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
                   read_metadata(file, "loss_sum", run_number),
                   read_metadata(file, "seconds", run_number)};
    if (state.history.empty() || state.step < 0) file.fail("the checkpoint is damaged");
    return state;
}

/// Fills the network's and the optimiser's tensors. The counts of steps must fit whole numbers.
inline void load_checkpoint(const Safetensors& file, const NamedTensors<float>& tensors) {
    load_weights(file, tensors);
    for (const NamedTensor<float>& tensor : tensors) {
        if (!tensor.name.ends_with(".steps")) continue;
        for (const float count : tensor.value->values) {
            if (count < 0 || count > 1e6F) file.fail("tensor " + tensor.name + " is no count");
        }
    }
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
