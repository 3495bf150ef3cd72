#pragma once

#include <functional>
#include <vector>

#include "gradient_checker.hpp"

namespace glassnet {

/// The gradient check in its most general form. `loss()` reads the tensors' values and changes
/// nothing; `backward()` adds the loss's slopes to their gradients. The tensors are left as they
/// were.
inline GradientReport check_tensors(NamedTensors<double> tensors,
                                    const std::function<double()>& loss,
                                    const std::function<void()>& backward,
                                    const GradientCheckOptions& options = {}) {
    std::erase_if(tensors, [](const NamedTensor<double>& tensor) { return !tensor.grad; });
    if (tensors.empty()) throw Error("gradient check: there is no gradient to check");
    const RestoreTensors restore(tensors);
    const double value = loss();
    if (!is_finite(value)) throw Error("gradient check: the forward pass gives NaN or infinity");
    if (loss() != value) {
        throw Error(
            "gradient check: the forward pass gives a new answer each time. A layer that draws "
            "random numbers must keep its generator as a member, as Dropout does");
    }
    GradientReport report;
    GradientChecker(tensors, loss, backward, options, GradientChecker::Kinks::excused).run(report);

    // Round numbers hide mistakes: a forgotten factor may be 1, and a kink excuses any slope. So
    // check again a little way off, unless the function has no value there.
    Random random(options.seed);
    jitter(tensors, 0.01, random);
    if (report.passed() && is_finite(loss())) {
        GradientChecker(tensors, loss, backward, options, GradientChecker::Kinks::unexpected)
            .run(report);
    }
    return report;
}

}  // namespace glassnet
