#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../core/ranking.hpp"
#include "../../vision/resize.hpp"
#include "../evaluation.hpp"
#include "run_report.hpp"

namespace glassnet::html {

inline constexpr std::size_t most_matrix_classes = 20, most_mistakes = 18;

/// All the classes if they are few; otherwise those in the most frequent confusions.
inline std::set<int> classes_to_show(const ConfusionMatrix& matrix) {
    std::vector<std::pair<int, int>> confusions;
    std::vector<double> counts;
    for (const auto& [cell, count] : matrix.cells) {
        if (cell.first == cell.second) continue;
        confusions.push_back(cell);
        counts.push_back(count);
    }
    std::set<int> shown;
    for (const int i : highest_first(counts)) {
        const auto [truth, guess] = confusions[i];
        if (shown.size() + 2 <= most_matrix_classes) shown.insert({truth, guess});
    }
    for (int c = 0; c < static_cast<int>(matrix.actual.size()); ++c) {
        if (shown.size() < most_matrix_classes) shown.insert(c);
    }
    return shown;
}

inline std::string confusion_section(const ConfusionMatrix& matrix,
                                     const std::vector<std::string>& classes) {
    const std::set<int> shown = classes_to_show(matrix);
    const auto heading = [&](int c) {
        return tag("th", tag("div", escape(classes[c])), "title=\"" + escape(classes[c]) + "\"");
    };
    std::string headings = tag("th", ""), rows;
    for (const int truth : shown) {
        headings += heading(truth);
        std::string cells = heading(truth);
        for (const int guess : shown) {
            const int count = matrix(truth, guess);
            const double shade = 0.15 + 0.85 * count / (std::max)(1, matrix.actual[truth]);
            const std::string look =
                std::string(shade > 0.6 ? "class=dark " : "") + "style=\"background:rgb(var(--" +
                (truth == guess ? "right" : "wrong") + ")/" + fixed(shade, 2) + ")\"";
            cells += count == 0 ? tag("td", "") : tag("td", std::to_string(count), look);
        }
        rows += tag("tr", cells);
    }
    const std::string cell_size = shown.size() <= 6 ? "52px" : "30px";
    const std::string part = shown.size() == classes.size()
                                 ? ""
                                 : " These are the " + std::to_string(shown.size()) +
                                       " most confused of " + counted(classes.size(), "class") +
                                       ".";
    return section(
        "Confusion matrix", "A row is the true class, and a column the answer." + part,
        tag("div",
            tag("table", tag("tr", headings) + rows, "class=matrix style=--cell:" + cell_size),
            "class=wide"));
}

inline std::string classes_section(const ConfusionMatrix& matrix,
                                   const std::vector<std::string>& classes) {
    std::vector<std::vector<std::string>> rows = {{"class", "pictures", "recall", "precision"}};
    for (const int c : matrix.classes_by_recall()) {
        rows.push_back({classes[c], std::to_string(matrix.actual[c]), percent(matrix.recall(c), 0),
                        matrix.guessed[c] == 0 ? "never chosen" : percent(matrix.precision(c), 0)});
    }
    return section("Classes, weakest first",
                   "Recall is the share of a class that was found; precision, how often that "
                   "answer was right.",
                   table(rows));
}

inline std::string mistakes_section(const Evaluation& evaluation,
                                    const std::function<Image(int)>& picture_of) {
    std::vector<int> mistakes;
    std::vector<double> margins;
    for (int i = 0; i < static_cast<int>(evaluation.answers.size()); ++i) {
        const Decision& answer = evaluation.answers[i];
        if (answer.rank == 0) continue;
        mistakes.push_back(i);
        margins.push_back(answer.guess_score - answer.truth_score);
    }
    if (mistakes.empty()) return section("Worst mistakes", "None on these pictures.", "");
    const std::string all = counted(mistakes.size(), "mistake");

    std::string figures;
    for (const int m : highest_first(margins, most_mistakes)) {
        const int i = mistakes[m];
        const Decision& answer = evaluation.answers[i];
        const std::string& name = evaluation.examples[i].name;
        const auto scored = [&](int c, float score) {
            return escape(evaluation.classes[c]) + " " + percent(score, 0);
        };
        Image seen = picture_of(i);
        if (const int side = (std::max)(seen.width, seen.height); side > 144) {
            seen = resize(seen, (144 * seen.width + side - 1) / side,
                          (144 * seen.height + side - 1) / side);
        }
        figures += tag("figure",
                       picture(seen, name) +
                           tag("figcaption",
                               tag("b", "said " + scored(answer.guess, answer.guess_score)) +
                                   tag("span", "is " + scored(answer.truth, answer.truth_score)) +
                                   tag("small", escape(name))));
    }
    return section("Worst mistakes",
                   all +
                       " in all; the surest come first, cropped as the network saw them. "
                       "Look for wrong labels here.",
                   tag("div", figures, "class=gallery"));
}

/// `best` holds the kept model's answers, and `picture_of(i)` gives the picture behind answer i.
inline std::string classifier_report(const RunPlan& plan, const RunState& state,
                                     const Evaluation& best, const std::string& data,
                                     const std::function<Image(int)>& picture_of) {
    const ConfusionMatrix matrix = best.confusion();
    const std::string tiles =
        tile("Accuracy", percent(best.top1()), "on " + counted(best.answers.size(), "picture")) +
        tile("Mean recall", percent(matrix.mean_recall()), "every class counts alike") +
        tile("At the start", percent(figure(state.history[0].figures, "top1")), "before any step");
    std::vector<Curve> accuracy = {figure_curve(state, "top1", "accuracy")};
    const auto differs = [&](int size) { return size != matrix.actual[0]; };
    if (std::any_of(matrix.actual.begin(), matrix.actual.end(), differs)) {
        accuracy.push_back(figure_curve(state, "mean_recall", "mean recall"));
    }
    const std::string curves =
        section(
            "Loss", "Training pictures are augmented and their labels smoothed.",
            epoch_chart(state,
                        {figure_curve(state, "log_loss", "validation"), training_loss_curve(state)},
                        false)) +
        section("Accuracy", "On the validation pictures. The dashed line marks the model kept.",
                epoch_chart(state, accuracy, true));
    const std::string classes =
        confusion_section(matrix, best.classes) + classes_section(matrix, best.classes);
    return run_page(plan, state, data, tiles,
                    tag("div", curves, "class=row") +
                        (best.classes.size() <= 10 ? tag("div", classes, "class=row") : classes) +
                        mistakes_section(best, picture_of));
}

}  // namespace glassnet::html
