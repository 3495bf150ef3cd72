#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "../learn/metrics.hpp"
#include "../losses/cross_entropy.hpp"

/// Is a model that says 80% right 80% of the time? Guo et al., "On Calibration of Modern Neural
/// Networks". Handbook 5.5.
namespace glassnet {

/// The answers whose scores lie in one tenth of the range from 0 to 1.
struct ScoreBin {
    int count = 0;
    double score = 0;     ///< Their mean score,
    double accuracy = 0;  ///< and the share of them that was right.
};

/// Bin b holds the scores above b / 10, up to (b + 1) / 10.
inline std::vector<ScoreBin> reliability(const std::vector<Decision>& answers) {
    std::vector<ScoreBin> bins(10);
    for (const Decision& answer : answers) {
        const int b = static_cast<int>(std::ceil(10 * answer.guess_score)) - 1;
        ScoreBin& bin = bins[std::clamp(b, 0, 9)];
        ++bin.count;
        bin.score += (answer.guess_score - bin.score) / bin.count;
        bin.accuracy += ((answer.rank == 0 ? 1 : 0) - bin.accuracy) / bin.count;
    }
    return bins;
}

/// The expected calibration error: sum_b count[b] * |accuracy[b] - score[b]| / answers
inline double calibration_error(const std::vector<Decision>& answers) {
    double sum = 0;
    for (const ScoreBin& bin : reliability(answers))
        sum += bin.count * std::abs(bin.accuracy - bin.score);
    return answers.empty() ? 0 : sum / static_cast<double>(answers.size());
}

/// scores = softmax(logits / temperature). Above 1 it makes a model humbler and below 1 bolder, and
/// it never changes which class comes first.
inline Tensor<float> tempered(const std::vector<float>& logits, double temperature) {
    Tensor<float> x({1, static_cast<int>(logits.size())}, logits);
    for (float& logit : x.values) logit = static_cast<float>(logit / temperature);
    return x;
}

/// The temperature, from 1/50 to 50, with the least cross-entropy on these answers. That loss has
/// one valley, so halving the range by the sign of its slope finds the bottom.
///
/// If every answer were right, the loss would fall all the way to certainty. So the labels are
/// smoothed by 1 / (answers + 2), the chance that the next answer is wrong even so.
inline double fit_temperature(const std::vector<std::vector<float>>& logits,
                              const std::vector<Decision>& answers) {
    if (answers.empty() || logits.size() != answers.size()) {
        throw Error("fitting a temperature needs the logits of every answer");
    }
    const CrossEntropy<float> loss{.smoothing = 1 / (static_cast<double>(answers.size()) + 2)};
    double low = 1.0 / 50, high = 50;
    while (high > 1.0001 * low) {
        const double temperature = std::sqrt(low * high);
        double slope = 0;  // along 1 / temperature, by the chain rule
        for (std::size_t n = 0; n < answers.size(); ++n) {
            const Tensor<float> dx =
                loss.backward(tempered(logits[n], temperature), {answers[n].truth});
            for (int k = 0; k < dx.size(); ++k) slope += dx[k] * logits[n][k];
        }
        (slope > 0 ? low : high) = temperature;
    }
    return std::sqrt(low * high);
}

/// The same answers, with the scores that they have at another temperature.
inline std::vector<Decision> at_temperature(const std::vector<std::vector<float>>& logits,
                                            std::vector<Decision> answers, double temperature) {
    for (std::size_t n = 0; n < answers.size(); ++n) {
        const Tensor<float> scores = Softmax<float>().forward(tempered(logits.at(n), temperature));
        answers[n] = judge(scores.values, answers[n].truth);
    }
    return answers;
}

}  // namespace glassnet
