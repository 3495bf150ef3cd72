#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glassnet/learn/monitor.hpp>
#include <glassnet/learn/run/plan.hpp>

#include "../frame/json_lines.hpp"
#include "../frame/progress.hpp"

namespace glassnet::cli {

/// Adds figures to a JSON object, counts as whole numbers.
void add_figures(JsonValue& object, const Figures& figures);

/// Shows a long job on the terminal: notes, a progress bar with the time left, and a line an epoch.
class Console {
public:
    /// `headline` names the figures, all shares, that an epoch's line shows when it is not JSON.
    explicit Console(bool json, std::vector<std::string> headline = {});
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    /// It refers to this object.
    Monitor monitor();

    /// Says how a run ended and where its files are. Returns the exit code: 130 if it was stopped.
    int finish(const RunResult& result);

private:
    void show(const Headway& now);
    void show(const EpochResult& result);
    std::string headline_of(const Figures& figures) const;

    bool json_;
    std::vector<std::string> headline_;
    std::string stage_;
    std::optional<Progress> bar_;
    double seconds_left_ = -1;
};

/// From now on Ctrl-C and SIGTERM ask monitors to stop. A second Ctrl-C ends the program at once.
void stop_cleanly_on_interrupt();

}  // namespace glassnet::cli
