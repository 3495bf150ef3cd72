#include "console.hpp"

#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <utility>

#include "../frame/terminal.hpp"

namespace glassnet::cli {
namespace {

std::atomic<bool> interrupted = false;

void on_interrupt(int number) {
    interrupted = true;
    std::signal(number, SIG_DFL);
}

}  // namespace

void stop_cleanly_on_interrupt() {
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
}

void add_figures(JsonValue& object, const Figures& figures) {
    for (const auto& [name, value] : figures) {
        object[name] = value == std::floor(value) ? JsonValue(static_cast<std::int64_t>(value))
                                                  : JsonValue(value);
    }
}

Console::Console(bool json, std::vector<std::string> headline)
    : json_(json), headline_(std::move(headline)) {}

Monitor Console::monitor() {
    return {.note = [](const std::string& text) { warn(text); },
            .progress = [this](const Headway& now) { show(now); },
            .epoch = [this](const EpochResult& result) { show(result); },
            .should_stop = [] { return interrupted.load(); }};
}

void Console::show(const Headway& now) {
    if (now.stage != stage_) bar_.emplace(stage_ = now.stage, now.total);
    if (now.seconds_left >= 0) seconds_left_ = now.seconds_left;
    if (now.done == now.total) bar_.reset();
    if (bar_)
        bar_->show(now.done,
                   now.seconds_left < 0 ? "" : duration_text(now.seconds_left) + " in all");
}

std::string Console::headline_of(const Figures& figures) const {
    std::string text;
    for (const std::string& name : headline_) {
        text += "  " + name + " " + decimals(100 * figure(figures, name), 1) + "%";
    }
    return text;
}

void Console::show(const EpochResult& result) {
    bar_.reset();
    stage_.clear();
    if (result.epoch == 0) {
        const std::string line = padded("at the start", 22) + headline_of(result.figures);
        json_ ? warn(line) : print(line + "\n");
    } else if (json_) {
        JsonValue line = {{"epoch", result.epoch}, {"loss", result.loss}};
        add_figures(line, result.figures);
        line["best_epoch"] = result.best_epoch;
        line["seconds"] = result.seconds;
        print(json_line(line));
    } else {
        std::string line = padded("epoch " + std::to_string(result.epoch), 10) + " loss " +
                           decimals(result.loss, 4) + headline_of(result.figures);
        if (seconds_left_ >= result.seconds) line += "  " + duration_text(seconds_left_) + " left";
        print(line + (result.best_epoch == result.epoch ? "  (best so far)\n" : "\n"));
    }
}

int Console::finish(const RunResult& result) {
    bar_.reset();
    const EpochResult& best = result.state.best();
    const std::string kept = best.epoch == 0 ? "the start" : "epoch " + std::to_string(best.epoch);
    const std::string text =
        "the best model, from " + kept + ", is in " + printable(to_utf8(result.files.model)) + ":" +
        headline_of(best.figures) + "\nthe report is in " + printable(to_utf8(result.files.report));
    json_ ? warn(text) : print(text + "\n");
    if (!result.stopped) return 0;
    warn("stopped and saved; run the same command with --resume to go on");
    return 130;
}

}  // namespace glassnet::cli
