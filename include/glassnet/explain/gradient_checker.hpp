#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "finite_difference.hpp"
#include "gradient_hints.hpp"
#include "gradient_report.hpp"

namespace glassnet {

struct GradientCheckOptions {
    /// How many numbers to nudge one by one, shared among the tensors; each gets at least one. The
    /// others are nudged all at once, in a random direction, so none goes unchecked.
    int samples = 400;
    double tolerance = 1e-5;  ///< How far two slopes may differ, as a share of their size.
    bool input = true;        ///< False for a network whose backward pass stops before its input.
    std::uint64_t seed = 0;
};

/// The work behind `check_tensors`: compares one backward pass with finite differences, at the
/// values that the tensors have now.
class GradientChecker {
public:
    enum class Kinks { excused, unexpected };

    GradientChecker(const NamedTensors<double>& learned, const std::function<double()>& loss,
                    std::function<void()> backward, const GradientCheckOptions& options,
                    Kinks kinks)
        : tensors_(learned),
          backward_(std::move(backward)),
          samples_((std::max)(1, options.samples / static_cast<int>(learned.size()))),
          kinks_(kinks),
          random_(Random(options.seed).stream(static_cast<std::uint64_t>(kinks))),
          difference_(learned, loss, options.tolerance, random_) {}

    /// Goes from the last tensor to the first, as a backward pass does. A mistake spoils every
    /// gradient after it, so the first few faults are the telling ones.
    void run(GradientReport& report) {
        const Gradients computed = added_by_backward(1);
        for (std::size_t k = tensors_.size(); k-- > 0 && report.faults.size() < 3;) {
            Tensor<double>& x = *tensors_[k].value;
            const Slopes slopes = examine(x, computed[k], report.compared);
            if (all_agree(slopes)) continue;
            report.faults.push_back(
                {"", tensors_[k].name, x.shape, slopes, hint(k, slopes, computed[k])});
        }
    }

private:
    using Gradients = std::vector<Tensor<double>>;
    using Slopes = gradient_hints::Slopes;
    using Verdict = FiniteDifference::Verdict;

    static bool all_agree(const Slopes& slopes) {
        return std::ranges::all_of(slopes, [](const SlopeComparison& s) { return s.agrees; });
    }

    /// What a backward pass adds to gradients that start as random numbers of this size.
    Gradients added_by_backward(double start_size) {
        Gradients added;
        for (const NamedTensor<double>& tensor : tensors_) {
            for (double& g : tensor.grad->values) g = start_size * random_.uniform(0.5, 1.5);
            added.push_back(*tensor.grad);
        }
        backward_();
        for (std::size_t k = 0; k < added.size(); ++k) {
            const Tensor<double>& grad = *tensors_[k].grad;
            expect_shape((tensors_[k].name + "'s gradient").c_str(), grad.shape,
                         tensors_[k].value->shape);
            for (int i = 0; i < grad.size(); ++i) added[k][i] = grad[i] - added[k][i];
        }
        return added;
    }

    Slopes examine(Tensor<double>& x, const Tensor<double>& computed, int& compared) {
        const auto compare = [&](const Nudge& nudge) {
            const double claimed = nudge.slope(computed);
            const auto [slope, verdict] = difference_.judge(x, nudge, claimed);
            const bool excused = verdict == Verdict::kink && kinks_ == Kinks::excused;
            const int index = nudge.size() == 1 ? nudge.first : SlopeComparison::all_at_once;
            ++compared;
            return SlopeComparison{index, excused ? claimed : slope, claimed,
                                   excused || verdict == Verdict::agrees};
        };
        const auto compare_each = [&](const std::set<int>& indices) {
            Slopes slopes;
            for (const int i : indices) slopes.push_back(compare({.first = i}));
            return slopes;
        };

        std::set<int> chosen = sample({}, samples_, x.size());
        if (!all_agree(compare_each(chosen))) return compare_each(sample(chosen, 16, x.size()));
        if (x.size() < 2) return {};

        // The rest, all at once. On the given values, equal nudges also keep ties tied.
        Nudge nudge{0, std::vector<double>(x.values.size(), 1 / std::sqrt(x.size()))};
        if (kinks_ == Kinks::unexpected) {
            for (double& amount : nudge.amounts) amount *= random_.normal();
        }
        const SlopeComparison together = compare(nudge);
        if (together.agrees) return {};
        while (nudge.size() > 1) {  // halve the suspects
            const Nudge half = nudge.part(0, nudge.size() / 2);
            nudge = compare(half).agrees ? nudge.part(half.size(), nudge.size()) : half;
        }
        chosen.insert(nudge.first);
        const Slopes slopes = compare_each(sample(chosen, 16, x.size()));
        return all_agree(slopes) ? Slopes{together} : slopes;
    }

    /// Adds random indices below `size` until there are `count`, or all.
    std::set<int> sample(std::set<int> chosen, int count, int size) {
        while (std::cmp_less(chosen.size(), (std::min)(count, size))) {
            chosen.insert(random_.below(size));
        }
        return chosen;
    }

    /// Some causes show in the numbers, and others in an experiment.
    std::string hint(std::size_t k, const Slopes& slopes, const Tensor<double>& computed) {
        const Tensor<double> from_zero = added_by_backward(0)[k];
        for (int i = 0; i < computed.size(); ++i) {
            const double lost = std::abs(from_zero[i] - computed[i]);
            if (is_finite(lost) && lost > 1e-6 * (1 + std::abs(computed[i]))) {
                return "backward overwrites the gradient, which this check had filled with other "
                       "numbers. Add to it: write += "
                       "where you have =.";
            }
        }
        std::string pattern = gradient_hints::from_pattern(slopes, computed);
        if (!pattern.empty()) return pattern;
        for (const NamedTensor<double>& matrix : tensors_) {
            if (matrix.value->shape.rank != 2) continue;
            const RestoreTensors restore({matrix});
            *matrix.value = gradient_hints::transposed(*matrix.value);
            if (gradient_hints::matches(slopes, added_by_backward(0)[k])) {
                return "backward reads " + matrix.name + " transposed. Swap its two indices.";
            }
        }
        return gradient_hints::in_general(slopes);
    }

    NamedTensors<double> tensors_;
    std::function<void()> backward_;
    int samples_;  // of each tensor
    Kinks kinks_;
    Random random_;
    FiniteDifference difference_;
};

}  // namespace glassnet
