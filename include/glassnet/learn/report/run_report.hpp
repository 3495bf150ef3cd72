#pragma once

#include <string>
#include <vector>

#include "../data/labelled_pictures.hpp"
#include "../run/plan.hpp"
#include "chart.hpp"
#include "page.hpp"

/// The parts of a report that every run has, whatever it trains.
namespace glassnet::html {

/// One validation figure, from the start on.
inline Curve figure_curve(const RunState& state, const std::string& name,
                          const std::string& title) {
    Curve curve{title};
    for (const EpochResult& result : state.history) {
        curve.x.push_back(result.epoch);
        curve.y.push_back(figure(result.figures, name));
    }
    return curve;
}

inline Curve training_loss_curve(const RunState& state) {
    Curve curve{"training"};
    for (int epoch = 1; epoch <= state.finished_epochs(); ++epoch) {
        curve.x.push_back(epoch);
        curve.y.push_back(state.history[epoch].loss);
    }
    return curve;
}

/// Curves over the epochs, with the best one marked.
inline std::string epoch_chart(const RunState& state, const std::vector<Curve>& curves,
                               bool as_percent) {
    return chart(curves, {.x_name = "epoch", .y_percent = as_percent, .mark = state.best().epoch});
}

/// Which epoch's model is kept, and how long the run has taken.
inline std::string run_tiles(const RunPlan& plan, const RunState& state) {
    double seconds = state.seconds;
    for (const EpochResult& result : state.history) seconds += result.seconds;
    const int best = state.best().epoch;
    return tile("Model kept", best == 0 ? "the start" : "epoch " + std::to_string(best),
                std::to_string(state.finished_epochs()) + " of " + counted(plan.epochs, "epoch") +
                    " done") +
           tile("Training time", duration_text(seconds),
                state.finished_epochs() < plan.epochs ? "so far" : "in all");
}

/// The whole page: the tiles, the task's own sections, then the settings.
inline std::string run_page(const RunPlan& plan, const RunState& state, const std::string& data,
                            const std::string& tiles_html, const std::string& sections_html) {
    std::string settings;
    for (const auto& [name, value] : plan.settings()) {
        settings += tag("div", tag("dt", escape(name)) + tag("dd", escape(value)));
    }
    return page("training report", to_utf8(plan.files.model.filename()), data + ".",
                tag("div", tiles_html + run_tiles(plan, state), "class=tiles") + sections_html +
                    section("Settings", "To resume, the run needs the same.", tag("dl", settings)));
}

}  // namespace glassnet::html
