#include "evaluation_text.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "../frame/terminal.hpp"

namespace glassnet::cli {
namespace {

constexpr int most_table_rows = 10;

std::string share_text(double share) { return padded(decimals(100 * share, 1) + "%", -6); }

std::string class_table(const Evaluation& evaluation, const ConfusionMatrix& matrix) {
    const int classes = static_cast<int>(evaluation.classes.size());
    const int columns = classes <= most_table_rows ? classes : 0;
    std::vector<int> rows = matrix.classes_by_recall();
    rows.resize(std::min(rows.size(), std::size_t{most_table_rows}));
    if (columns > 0) std::sort(rows.begin(), rows.end());

    std::string text = "\nrecall  pictures";
    for (int guess = 0; guess < columns; ++guess) text += padded("as " + std::to_string(guess), -6);
    text += columns > 0 ? "  class\n" : "  weakest classes\n";
    for (const int c : rows) {
        text += share_text(matrix.recall(c)) + padded(std::to_string(matrix.actual[c]), -10);
        for (int guess = 0; guess < columns; ++guess) {
            text += padded(matrix(c, guess) == 0 ? "." : std::to_string(matrix(c, guess)), -6);
        }
        text += "  " + std::to_string(c) + " " + printable(evaluation.classes[c]) + "\n";
    }
    return text;
}

}  // namespace

std::string evaluation_text(const Evaluation& evaluation) {
    const ConfusionMatrix matrix = evaluation.confusion();
    const std::size_t total = evaluation.answers.size();
    const auto right = std::llround(evaluation.top1() * static_cast<double>(total));
    std::string text = "top-1       " + share_text(evaluation.top1()) + "  " +
                       std::to_string(right) + " of " + counted(total, "picture") + "\n";
    if (evaluation.classes.size() > 5)
        text += "top-5       " + share_text(evaluation.top5()) + "\n";
    text += "mean recall " + share_text(matrix.mean_recall()) + "\n";
    if (evaluation.unreadable > 0) {
        text += "left out " + counted(evaluation.unreadable, "unreadable picture") + "\n";
    }
    return text + class_table(evaluation, matrix);
}

}  // namespace glassnet::cli
