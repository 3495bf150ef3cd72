// Fool: the iterated attack of `glassnet fool`, with the scores reported at every step.

#include <glassnet/explain/attack.hpp>
#include <glassnet/explain/probe.hpp>
#include <glassnet/fast/training.hpp>
#include <glassnet/io/png.hpp>

#include "jobs.hpp"
#include "models.hpp"

namespace glassnet::web {
namespace {

/// An attack asks its probe for the scores once a step, so this is where to watch it.
struct WatchedProbe : BasicProbe<fast::Training, fast::Inference> {
    int target;
    val report;
    std::optional<int> first;  // the answer before any step

    WatchedProbe(const ClassifierModel& model, int aim, val watcher)
        : BasicProbe(model, {.threads = 1}), target(aim), report(std::move(watcher)) {}

    std::vector<float> scores(const Tensor<float>& last) {
        std::vector<float> all = BasicProbe::scores(last);
        const auto guess = [&](int k) { return to_js(Guess{k, classifier().labels()[k], all[k]}); };
        const auto best = static_cast<int>(std::max_element(all.begin(), all.end()) - all.begin());
        if (!first) first = best;
        report(
            object({{"first", guess(*first)}, {"target", guess(target)}, {"best", guess(best)}}));
        return all;
    }
};

}  // namespace

val fool(const val& request) {
    const Image photo = from_image_data(request["picture"]);
    const AttackOptions options{.target = request["target"].as<int>(),
                                .limit = request["limit"].as<int>(),
                                .steps = request["steps"].as<int>()};
    WatchedProbe probe(classifier().model(), *options.target, request["report"]);
    const Attack attack = iterated_attack(probe, photo, options);

    const int largest = largest_change(photo, attack.picture), gain = 127 / (std::max)(largest, 1);
    return object({{"fooled", attack.fooled},
                   {"before", to_js(attack.before)},
                   {"after", to_js(attack.after)},
                   {"steps", attack.steps},
                   {"largestChange", largest},
                   {"gain", gain},
                   {"change", to_image_data(magnified_change(photo, attack.picture, gain))},
                   {"picture", to_image_data(attack.picture)},
                   {"png", file_bytes(to_png(attack.picture))}});
}

}  // namespace glassnet::web
