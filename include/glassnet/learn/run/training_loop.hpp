#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "../prefetch.hpp"
#include "earlier_runs.hpp"
#include "run_optimiser.hpp"

namespace glassnet {

/// Trains any network: epochs of shuffled batches, validation, the best model, and checkpoints.
/// What is learned is up to the `Task`:
///
///   int size() const                          pictures in an epoch
///   std::string file(int i) const             for messages
///   Sample sample(int i, Random) const        picture i, augmented; called on other threads
///   double learn(vector<Sample>, int step, Random)   forward and backward; returns the mean loss
///   NamedTensors<float> tensors()             the network's
///   double rate_factor(name) const            a tensor's share of the learning rate
///   path()                                    the path that the network is on
///   const Manifest& manifest() const
///   Figures start()                           sets the first weights, and validates them
///   Figures validate()                        the same for the weights as they are now
///   bool is_better(Figures a, Figures b) const
///   void keep_as_best(file)                   saves the model that was validated last
///   void recall_best(file)                    in place of `start`, when resuming
///   std::string report(plan, state)           a page about the run and its best model
///
/// A task calls `Monitor::advance` while it validates, and takes all its chance from the `Random`
/// that it is handed. Then neither threads nor a stop in the middle change the result.
template <class Task>
class TrainingLoop {
public:
    TrainingLoop(Task& task, RunPlan plan, int threads, Monitor monitor)
        : task_(task),
          plan_(std::move(plan)),
          threads_(threads),
          monitor_(std::move(monitor)),
          optimiser_(task, plan_.weight_decay),
          steps_(static_cast<int>((task.size() + std::int64_t{plan_.batch} - 1) / plan_.batch)) {}

    RunResult run() {
        will_resume(plan_) ? resume() : start();
        clock_ = std::chrono::steady_clock::now();
        saved_at_ = state_.seconds;
        bool stopped = false;
        try {
            while (state_.finished_epochs() < plan_.epochs) {
                learn_epoch();
                finish_epoch();
            }
        } catch (const Stopped&) {
            stopped = true;
            save();
        }
        return {plan_.files, state_, stopped};
    }

private:
    static constexpr double seconds_between_saves = 300;  // within one long epoch

    void start() {
        if (plan_.resume) monitor_.note("there is no checkpoint to resume, so the run starts anew");
        state_.history = {{.figures = task_.start()}};
        take_over(plan_.files, monitor_, [&](const auto& file) { task_.keep_as_best(file); });
        save();
        monitor_.epoch(state_.history.back());
    }

    void resume() {
        const Safetensors file = Safetensors::read(plan_.files.checkpoint);
        expect_same_pictures(file, task_.manifest());
        expect_same_settings(file, plan_);
        state_ = read_run_state(file);
        if (state_.step > steps_ || state_.finished_epochs() > plan_.epochs) {
            file.fail("the checkpoint is damaged");
        }
        load_checkpoint(file, all_tensors());
        task_.recall_best(plan_.files.model);
        write_file(plan_.files.report, task_.report(plan_, state_), Writing::by_product);
        monitor_.note(state_.finished_epochs() == plan_.epochs ? "this run has finished already"
                                                               : "resuming at " + place());
    }

    Random of_epoch() const { return Random(plan_.seed).stream(state_.history.size()); }

    std::vector<int> shuffled() const {
        std::vector<int> order(task_.size());
        for (int i = 0; i < task_.size(); ++i) order[i] = i;
        of_epoch().stream(2).shuffle(order);
        return order;
    }

    void learn_epoch() {
        const Random of_pictures = of_epoch().stream(0), of_steps = of_epoch().stream(1);
        const std::vector<int> order = shuffled();

        const int first = batch_start(state_.step);
        Prefetch<typename Task::Sample> samples(
            task_.size() - first, threads_, (std::min)(plan_.batch, task_.size()), [&](int k) {
                return task_.sample(order[first + k], of_pictures.stream(order[first + k]));
            });
        for (lap(); state_.step < steps_; ++state_.step) {
            if (state_.seconds - saved_at_ > seconds_between_saves) save();
            monitor_.advance({stage(), state_.step, steps_, seconds_left()});

            const int begin = batch_start(state_.step), end = batch_start(state_.step + 1);
            std::vector<typename Task::Sample> batch;
            for (int k = begin; k < end; ++k) batch.push_back(samples.next());

            const int step = state_.finished_epochs() * steps_ + state_.step;
            optimiser_.zero_gradients();
            const double loss = task_.learn(batch, step, of_steps.stream(state_.step));
            if (!is_finite(loss) || !optimiser_.step(plan_.rate, step, plan_.epochs * steps_)) {
                diverged(state_.step);
            }
            state_.loss_sum += loss * (end - begin);
            step_seconds_ += lap();
            ++steps_timed_;
        }
    }

    void finish_epoch() {
        Figures figures;
        try {
            figures = task_.validate();
        } catch (const UnsoundModel&) {  // the epoch's last step ruined the weights
            diverged(steps_ - 1);
        }
        const int epoch = state_.finished_epochs() + 1;
        const bool is_best = task_.is_better(figures, state_.best().figures);
        if (is_best) task_.keep_as_best(plan_.files.model);  // first: a resumed run redoes this
        validation_seconds_ = lap();
        state_.history.push_back({epoch, state_.loss_sum / task_.size(), state_.seconds,
                                  is_best ? epoch : state_.best().epoch, std::move(figures)});
        state_ = {.history = std::move(state_.history)};
        save();
        validation_seconds_ += lap();
        monitor_.epoch(state_.history.back());
    }

    void save() {
        save_checkpoint(plan_, task_.manifest(), state_, all_tensors());
        write_file(plan_.files.report, task_.report(plan_, state_), Writing::by_product);
        saved_at_ = state_.seconds;
    }

    [[noreturn]] void diverged(int step) const {
        const std::vector<int> order = shuffled();
        std::string files;
        for (int k = batch_start(step); k < batch_start(step + 1); ++k)
            files += "\n  " + task_.file(order[k]);
        throw Error("the loss or its gradient turned NaN or infinite at " + place() + ", on:" +
                    files + "\nThe best model and the last good checkpoint are kept. Try a lower " +
                    "learning rate, with another output name");
    }

    /// Batches differ by at most one picture, so that none is left with a single one.
    int batch_start(int step) const {
        return static_cast<int>(std::int64_t{task_.size()} * step / steps_);
    }

    NamedTensors<float> all_tensors() {
        NamedTensors<float> all;
        append(all, "network", task_.tensors());
        append(all, "optimiser", optimiser_.tensors());
        return all;
    }

    std::string stage() const {
        return "epoch " + std::to_string(state_.history.size()) + "/" +
               std::to_string(plan_.epochs);
    }

    std::string place() const {
        const int step = (std::min)(state_.step + 1, steps_);
        return stage() + ", step " + std::to_string(step) + "/" + std::to_string(steps_);
    }

    /// The time since the last call, which is also added to the epoch's.
    double lap() {
        const auto before = std::exchange(clock_, std::chrono::steady_clock::now());
        const double seconds = std::chrono::duration<double>(clock_ - before).count();
        state_.seconds += seconds;
        return seconds;
    }

    double seconds_left() const {
        if (steps_timed_ == 0) return -1;
        const double epochs = plan_.epochs - state_.finished_epochs();
        return (epochs * steps_ - state_.step) * step_seconds_ / steps_timed_ +
               epochs * validation_seconds_;
    }

    Task& task_;
    RunPlan plan_;
    int threads_;
    Monitor monitor_;
    RunOptimiser<Task> optimiser_;
    int steps_;  // in an epoch
    RunState state_;
    std::chrono::steady_clock::time_point clock_;
    double step_seconds_ = 0, steps_timed_ = 0, validation_seconds_ = 0, saved_at_ = 0;
};

}  // namespace glassnet
