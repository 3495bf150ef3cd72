#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "../../io/safetensors_header.hpp"
#include "../monitor.hpp"

namespace glassnet {

/// What a run writes. For "a/flowers.safetensors", the others are "a/flowers.checkpoint" and so on.
struct RunFiles {
    std::filesystem::path model, checkpoint, report, cache;

    RunFiles() = default;
    explicit RunFiles(const std::filesystem::path& output)
        : model(output),
          checkpoint(beside(".checkpoint")),
          report(beside(".html")),
          cache(beside(".glassnet-scratch")) {}

    std::filesystem::path beside(const std::string& ending) const {
        std::filesystem::path path = model;
        if (path.extension() == ".safetensors") path.replace_extension();
        return path += from_utf8(ending);
    }
};

/// How a run goes, whatever it trains. Nothing here is left to be chosen.
struct RunPlan {
    RunFiles files;
    int epochs = 1;
    int batch = 1;
    double rate = 0;  ///< AdamW's, at its peak.
    double weight_decay = 0;
    std::uint64_t seed = 0;
    Metadata task_settings = {};  ///< All else that shapes the result, in words for the user.
    bool resume = false;

    /// A run can only be resumed with the same.
    Metadata settings() const {
        Metadata all = task_settings;
        all.insert({{"epochs", std::to_string(epochs)},
                    {"batch", std::to_string(batch)},
                    {"learning rate", json_number(rate)},
                    {"weight decay", json_number(weight_decay)},
                    {"seed", std::to_string(seed)}});
        return all;
    }
};

/// How far a run has come. Random numbers have no state here: they follow from the seed and these.
struct RunState {
    std::vector<EpochResult> history;  ///< The start, then each finished epoch.
    int step = 0;                      ///< Finished ones in the epoch under way,
    double loss_sum = 0;               ///< the sum of their pictures' losses,
    double seconds = 0;                ///< and the time that they took.

    int finished_epochs() const { return static_cast<int>(history.size()) - 1; }
    const EpochResult& best() const { return history.at(history.back().best_epoch); }
};

struct RunResult {
    RunFiles files;
    RunState state;
    bool stopped = false;  ///< On request, before the last epoch's end. It can be resumed.
};

}  // namespace glassnet
