#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "../core/finite.hpp"
#include "../core/named_tensors.hpp"
#include "../core/random.hpp"

namespace glassnet {

/// A direction in which to move a tensor: value `first + i` moves by `amounts[i]` times the step.
struct Nudge {
    int first = 0;
    std::vector<double> amounts = {1};

    int size() const { return static_cast<int>(amounts.size()); }

    Nudge part(int begin, int end) const {
        return {first + begin, {amounts.begin() + begin, amounts.begin() + end}};
    }

    /// The slope in this direction, if the gradient is right.
    double slope(const Tensor<double>& gradient) const {
        double sum = 0;
        for (int i = 0; i < size(); ++i) sum += amounts[i] * gradient[first + i];
        return sum;
    }
};

/// Moves every value that has a gradient by up to `share` of itself. Zeros move a little too.
inline void jitter(const NamedTensors<double>& tensors, double share, Random& random) {
    for (const NamedTensor<double>& tensor : tensors) {
        if (!tensor.grad) continue;
        for (double& x : tensor.value->values)
            x += (x == 0 ? 1 : x) * random.uniform(-share, share);
    }
}

/// Puts the tensors' values and gradients back as they were when this goes away.
class RestoreTensors {
public:
    explicit RestoreTensors(const NamedTensors<double>& tensors) {
        for (const NamedTensor<double>& tensor : tensors) {
            kept_.emplace_back(tensor.value, *tensor.value);
            if (tensor.grad) kept_.emplace_back(tensor.grad, *tensor.grad);
        }
    }
    RestoreTensors(const RestoreTensors&) = delete;
    RestoreTensors& operator=(const RestoreTensors&) = delete;
    ~RestoreTensors() {
        for (auto& [place, tensor] : kept_) *place = std::move(tensor);
    }

private:
    std::vector<std::pair<Tensor<double>*, Tensor<double>>> kept_;
};

/// Measures slopes with no calculus, by nudging and looking:
///
///   slope = (loss(x + h) - loss(x - h)) / 2h
class FiniteDifference {
public:
    enum class Verdict { agrees, differs, kink };

    struct Measured {
        double slope;
        Verdict verdict;
    };

    /// `loss` reads the tensors. A difference as small as its own rounding errors means nothing, so
    /// they are measured first, by moving every number in its last digits.
    FiniteDifference(const NamedTensors<double>& tensors, std::function<double()> loss,
                     double tolerance, Random& random)
        : loss_(std::move(loss)), tolerance_(tolerance), here_(loss_()) {
        constexpr double last_digit = std::numeric_limits<double>::epsilon();
        rounding_ = last_digit * std::abs(here_);
        for (int trial = 0; trial < 4; ++trial) {
            const RestoreTensors restore(tensors);
            jitter(tensors, 4 * last_digit, random);
            const double change = std::abs(loss_() - here_);
            if (is_finite(change)) rounding_ = std::fmax(rounding_, change);
        }
    }

    /// Is `claimed` the slope along `nudge`? A step across a kink, such as ReLU's, or round a sharp
    /// bend measures a blend of slopes. So the step shrinks until its two sides have agreed twice.
    /// Exactly on a kink they never do, and there is no one right answer.
    Measured judge(Tensor<double>& x, const Nudge& nudge, double claimed) const {
        Measured measured{0, Verdict::kink};
        for (const double h : {1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11}) {
            const double right = (loss_after(x, nudge, h) - here_) / h;
            const double left = (here_ - loss_after(x, nudge, -h)) / h;
            for (const double slope : {(left + right) / 2, left, right}) {
                if (close(slope, claimed, h)) return {slope, Verdict::agrees};
            }
            if (measured.verdict == Verdict::kink) measured.slope = (left + right) / 2;
            if (!is_finite(claimed)) return {measured.slope, Verdict::differs};
            if (!close(left, right, h)) continue;
            if (measured.verdict == Verdict::differs) break;
            measured.verdict = Verdict::differs;
        }
        return measured;
    }

private:
    double loss_after(Tensor<double>& x, const Nudge& nudge, double h) const {
        std::vector<double> before(nudge.amounts.size());
        for (int i = 0; i < nudge.size(); ++i) {
            before[i] = x[nudge.first + i];
            x[nudge.first + i] += h * nudge.amounts[i];
        }
        const double loss = loss_();
        for (int i = 0; i < nudge.size(); ++i) x[nudge.first + i] = before[i];
        return loss;
    }

    bool close(double a, double b, double h) const {
        const double noise = 8 * rounding_ / h + 1e-13;
        return is_finite(a) && is_finite(b) && std::abs(a - b) <= tolerance_ * std::abs(a) + noise;
    }

    std::function<double()> loss_;
    double tolerance_;
    double here_;
    double rounding_ = 0;
};

}  // namespace glassnet
