#pragma once

#include <cmath>
#include <concepts>
#include <string>
#include <vector>

#include "../core/tensor.hpp"
#include "../layers/softmax.hpp"

namespace glassnet {

/// How surprised a classifier is by the right answers. It takes logits, [examples, classes], and
/// applies softmax itself. Handbook 7.4.
template <std::floating_point T>
struct CrossEntropy {
    /// Label smoothing: the share of the target that is spread evenly over all classes, so that
    /// the network has no reason to grow ever more certain.
    double smoothing = 0;

    /// loss = mean_n sum_k -target[n,k] * log p[n,k], where p = softmax(x), so that
    /// log p[n,k] = x[n,k] - log sum_j exp(x[n,j])
    T forward(const Tensor<T>& x, const std::vector<int>& labels) const {
        check(x.shape, labels);
        double loss = 0;
        for (int n = 0; n < x.rows(); ++n) {
            double largest = x(n, 0), sum = 0;
            for (int j = 0; j < x.channels(); ++j) largest = std::fmax(largest, x(n, j));
            for (int j = 0; j < x.channels(); ++j) sum += std::exp(x(n, j) - largest);
            const double log_sum = largest + std::log(sum);
            for (int k = 0; k < x.channels(); ++k)
                loss -= target(k, labels[n], x.channels()) * (x(n, k) - log_sum);
        }
        return static_cast<T>(loss / x.rows());
    }

    /// The targets sum to 1, so one example's loss is log sum_j exp(x[j]) - sum_k target[k] * x[k].
    /// The first term's slope along x[k] is p[k], and the second's is target[k]:
    ///   dx[n,k] = (p[n,k] - target[n,k]) / examples
    Tensor<T> backward(const Tensor<T>& x, const std::vector<int>& labels) const {
        check(x.shape, labels);
        const Tensor<T> p = Softmax<T>().forward(x);
        Tensor<T> dx(x.shape);
        for (int n = 0; n < x.rows(); ++n)
            for (int k = 0; k < x.channels(); ++k)
                dx(n, k) =
                    static_cast<T>((p(n, k) - target(k, labels[n], x.channels())) / x.rows());
        return dx;
    }

private:
    double target(int k, int label, int classes) const {
        return (k == label ? 1 - smoothing : 0) + smoothing / classes;
    }

    static void check(const Shape& logits, const std::vector<int>& labels) {
        expect_shape("CrossEntropy", logits, {static_cast<int>(labels.size()), logits.channels()});
        for (const int label : labels) {
            if (label < 0 || label >= logits.channels()) {
                throw Error("CrossEntropy: label " + std::to_string(label) + " is not one of " +
                            std::to_string(logits.channels()) + " classes, counted from 0");
            }
        }
    }
};

}  // namespace glassnet
