#pragma once

#include <cmath>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "../core/error.hpp"
#include "../core/ranking.hpp"

namespace glassnet {

/// What a classifier made of one picture.
struct Decision {
    int truth;
    int guess;          ///< The class with the highest score; the lowest in a tie.
    int rank;           ///< How many classes came before the true one.
    float guess_score;  ///< From 0 to 1,
    float truth_score;  ///< as is this.
};

inline Decision judge(std::span<const float> scores, int truth) {
    const int classes = static_cast<int>(scores.size());
    if (truth < 0 || truth >= classes) throw Error("there is no class " + std::to_string(truth));
    int guess = 0, rank = 0;
    for (int c = 0; c < classes; ++c) {
        if (scores[c] > scores[guess]) guess = c;
        if (scores[c] > scores[truth] || (scores[c] == scores[truth] && c < truth)) ++rank;
    }
    return {truth, guess, rank, scores[guess], scores[truth]};
}

/// The share of pictures whose true class is among the first k guesses.
inline double top_k(const std::vector<Decision>& answers, int k) {
    double right = 0;
    for (const Decision& answer : answers) right += answer.rank < k ? 1 : 0;
    return answers.empty() ? 0 : right / static_cast<double>(answers.size());
}

/// The mean of -ln(the true class's score). Unlike accuracy, it tells a near miss from a far one.
inline double log_loss(const std::vector<Decision>& answers) {
    double sum = 0;
    for (const Decision& answer : answers) sum -= std::log(std::fmax(answer.truth_score, 1e-9));
    return answers.empty() ? 0 : sum / static_cast<double>(answers.size());
}

/// How often each class was taken for each other one. Only the cells that are not 0 are stored.
struct ConfusionMatrix {
    std::map<std::pair<int, int>, int> cells;  // (truth, guess): pictures
    std::vector<int> actual, guessed;          // the sums of each row, and of each column

    ConfusionMatrix(const std::vector<Decision>& answers, std::size_t classes)
        : actual(classes), guessed(classes) {
        for (const Decision& answer : answers) {
            ++cells[{answer.truth, answer.guess}];
            ++actual.at(answer.truth);
            ++guessed.at(answer.guess);
        }
    }

    int operator()(int truth, int guess) const {
        const auto cell = cells.find({truth, guess});
        return cell == cells.end() ? 0 : cell->second;
    }

    /// Of the pictures of class c, the share that was found.
    double recall(int c) const { return actual[c] == 0 ? 0 : 1.0 * (*this)(c, c) / actual[c]; }

    /// Of the pictures called c, the share that was; 1 if there were none.
    double precision(int c) const { return guessed[c] == 0 ? 1 : 1.0 * (*this)(c, c) / guessed[c]; }

    /// The classes that have pictures, the one that is found least often first.
    std::vector<int> classes_by_recall() const {
        std::vector<double> weakness(actual.size());
        for (int c = 0; c < static_cast<int>(actual.size()); ++c) weakness[c] = -recall(c);
        std::vector<int> present;
        for (const int c : highest_first(weakness)) {
            if (actual[c] > 0) present.push_back(c);
        }
        return present;
    }

    /// Accuracy with every class counting alike. Always answering "the common class" scores well
    /// on `top_k`, but not here.
    double mean_recall() const {
        const std::vector<int> present = classes_by_recall();
        double sum = 0;
        for (const int c : present) sum += recall(c);
        return present.empty() ? 0 : sum / static_cast<double>(present.size());
    }
};

}  // namespace glassnet
