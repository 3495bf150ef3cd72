#include <doctest/doctest.h>

#include <functional>

#include <glassnet/io/safetensors_writer.hpp>
#include <glassnet/optim/adam.hpp>
#include <glassnet/optim/clip.hpp>
#include <glassnet/optim/rms_prop.hpp>
#include <glassnet/optim/schedules.hpp>
#include <glassnet/optim/sgd.hpp>

#include "values.hpp"

using namespace glassnet;

namespace {

/// Follows PyTorch's eight steps. After three, a new optimiser takes over from the first's file.
template <class Rule>
void check_rule(const std::string& name, const decltype(Rule::options)& options = {}) {
    const test::Values values = test::Values::read("optimisers_torch")[0];
    const Tensor<double> gradients = values["gradients"];
    Parameter<double> w({5});
    Tensor<double> statistic = w.value = values["start"];
    const NamedTensors<double> tensors = {{"statistic", statistic}, {"w", w}};
    const auto descend = [&](Rule& optimiser, int until) {
        for (auto step = static_cast<int>(optimiser.steps()); step < until; ++step) {
            optimiser.zero_gradients();
            for (int i = 0; i < 5; ++i) w.grad[i] += gradients(step, i);
            optimiser.rate = 0.1 / (1 + step);
            optimiser.step();
        }
        return w.value;
    };

    Rule first(tensors, 0.1, options), second(tensors, 0.1, options);
    const Tensor<double> after_three = descend(first, 3);
    const std::string file = to_safetensors(first.tensors());
    const Tensor<double> unbroken = descend(first, 8);
    values.check(name, unbroken);
    CHECK(statistic == values["start"]);

    w.value = after_three;
    Safetensors::view(file).load(second.tensors());
    CHECK(descend(second, 8) == unbroken);
}

}  // namespace

TEST_CASE("optimisers match PyTorch's, and resume bit for bit") {
    check_rule<Sgd<double>>("sgd");
    check_rule<Sgd<double>>("sgd_tuned", {.momentum = 0.9, .weight_decay = 0.01});
    check_rule<Adam<double>>("adam");
    check_rule<Adam<double>>("adam_tuned",
                             {.beta1 = 0.8, .beta2 = 0.95, .epsilon = 1e-4, .weight_decay = 0.01});
    check_rule<Adam<double>>("adamw", {.decoupled_decay = 0.05});
    check_rule<RmsProp<double>>("rms_prop");
    check_rule<RmsProp<double>>(
        "rms_prop_tuned", {.alpha = 0.9, .epsilon = 1e-3, .momentum = 0.5, .weight_decay = 0.01});
}

TEST_CASE("an optimiser in float counts steps past 2^24") {
    Sgd<float> optimiser({}, 1);
    optimiser.tensors()[0].value->values = {16, 999'999};
    optimiser.step();
    optimiser.step();
    CHECK(optimiser.steps() == 17'000'001);
}

TEST_CASE("schedules match PyTorch's") {
    const test::Values values = test::Values::read("optimisers_torch")[0];
    const auto check = [&](const std::string& name, const std::function<double(int)>& share) {
        Tensor<double> shares({15});
        for (int step = 0; step < 15; ++step) shares[step] = share(step);
        values.check(name, shares);
    };
    check("step_decay", [](int step) { return schedule::step_decay(step, 4, 0.5); });
    check("cosine", [](int step) { return schedule::cosine(step, 15); });
    check("warm_up", [](int step) { return schedule::warm_up(step, 5); });
    check("one_cycle", [](int step) { return schedule::one_cycle(step, 15); });
    CHECK(schedule::constant(7) == 1);
    CHECK(schedule::cosine(20, 15) == 0);
    CHECK(schedule::warm_up(0, 0) == 1);
    CHECK(schedule::one_cycle(0, 1) == 1);
}

TEST_CASE("clipping matches PyTorch's, and leaves a short gradient alone") {
    const test::Values values = test::Values::read("optimisers_torch")[0];
    Parameter<double> w({5});
    w.grad.values = values["gradients"].values;
    w.grad.values.resize(5);
    const NamedTensors<double> tensors = {{"w", w}, {"statistic", w.value}};
    values.check("norm", clip_gradients(tensors, 100));
    values.check("norm", clip_gradients(tensors, 0.5));
    values.check("clipped", w.grad);
}
