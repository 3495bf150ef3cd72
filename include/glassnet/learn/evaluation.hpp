#pragma once

#include <string>
#include <vector>

#include "data/labelled_pictures.hpp"
#include "metrics.hpp"
#include "monitor.hpp"

namespace glassnet {

/// A classifier's answers on labelled pictures.
struct Evaluation {
    std::vector<std::string> classes;
    std::vector<Example> examples = {};  ///< Those that could be read,
    std::vector<Decision> answers = {};  ///< and the answer to each.
    int unreadable = 0;
    std::vector<std::vector<float>> logits = {};  ///< Each answer's, if they were asked for.

    double top1() const { return top_k(answers, 1); }
    double top5() const { return top_k(answers, 5); }
    ConfusionMatrix confusion() const { return {answers, classes.size()}; }

    Figures figures() const {
        return {{"top1", top1()},
                {"top5", top5()},
                {"mean_recall", confusion().mean_recall()},
                {"log_loss", log_loss(answers)},
                {"pictures", static_cast<double>(answers.size())},
                {"unreadable", static_cast<double>(unreadable)}};
    }
};

}  // namespace glassnet
