#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../../core/finite.hpp"
#include "../../optim/adam.hpp"
#include "../../optim/clip.hpp"
#include "../../optim/schedules.hpp"

namespace glassnet {

/// AdamW as every run uses it. Weight decay spares biases and batch norms, and the task may give
/// some tensors a higher rate, so the tensors fall into groups with an optimiser each.
template <class Task>
class RunOptimiser {
public:
    RunOptimiser(Task& task, double weight_decay) : tensors_(task.tensors()) {
        std::map<std::pair<double, bool>, NamedTensors<float>> groups;
        for (const NamedTensor<float>& tensor : tensors_) {
            const bool decays = tensor.value->shape.rank > 1;
            if (tensor.grad) groups[{task.rate_factor(tensor.name), decays}].push_back(tensor);
        }
        for (const auto& [kind, members] : groups) {
            const AdamOptions options{.decoupled_decay = kind.second ? weight_decay : 0};
            groups_.push_back({kind.first, task.path().adopt(Adam<float>(members, 0, options))});
        }
    }

    void zero_gradients() { glassnet::zero_gradients(tensors_); }

    /// The rate rises over the first tenth of all the steps, and falls to 0 along a cosine.
    /// Returns false, and takes no step, if the gradient is not finite.
    bool step(double peak_rate, int step, int steps) {
        if (!is_finite(clip_gradients(tensors_, longest_gradient))) return false;
        const double share = schedule::warm_up(step, steps / 10) * schedule::cosine(step, steps);
        for (Group& group : groups_) {
            group.adam.rate = peak_rate * share * group.rate_factor;
            group.adam.step();
        }
        return true;
    }

    NamedTensors<float> tensors() {
        NamedTensors<float> all;
        int number = 0;
        for (Group& group : groups_) append(all, std::to_string(number++), group.adam.tensors());
        return all;
    }

private:
    static constexpr double longest_gradient = 10;

    struct Group {
        double rate_factor;
        decltype(std::declval<Task&>().path().adopt(std::declval<Adam<float>>())) adam;
    };

    NamedTensors<float> tensors_;
    std::vector<Group> groups_;
};

}  // namespace glassnet
