#pragma once

#include <string>
#include <vector>

#include "../learn/report/chart.hpp"
#include "../learn/report/page.hpp"
#include "calibration.hpp"

namespace glassnet::html {

/// A reliability diagram, above the numbers that it draws.
inline std::string reliability_section(const std::string& title,
                                       const std::vector<Decision>& answers) {
    Curve found{"this model"};
    std::vector<std::vector<std::string>> rows = {{"mean score", "right", "pictures"}};
    for (const ScoreBin& bin : reliability(answers)) {
        if (bin.count == 0) continue;
        found.x.push_back(bin.score);
        found.y.push_back(bin.accuracy);
        rows.push_back({percent(bin.score), percent(bin.accuracy), std::to_string(bin.count)});
    }
    const Curve honest{"perfectly calibrated", {0, 1}, {0, 1}};
    return section(title, "Calibration error: " + percent(calibration_error(answers)) + ".",
                   chart({found, honest}, {"the answer's score", true, true}) + table(rows));
}

/// `sections` come from `reliability_section`.
inline std::string calibration_page(const std::string& name, const std::string& sections) {
    return page("calibration", name,
                "How often answers of each score were right. Below the diagonal a model is too "
                "sure of itself, and above it too modest. A point of few pictures says little.",
                tag("div", sections, "class=row"));
}

}  // namespace glassnet::html
