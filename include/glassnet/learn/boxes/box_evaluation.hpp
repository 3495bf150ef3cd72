#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../../detect/coco_evaluation.hpp"
#include "../monitor.hpp"

namespace glassnet {

/// How well a detector did on labelled pictures.
struct BoxEvaluation {
    std::vector<std::string> classes;  ///< `classes[id - 1]`
    CocoEvaluation coco = {};
    int pictures = 0, unreadable = 0;

    Figures figures() const {
        return {{"map", coco.figures.ap},
                {"map50", coco.figures.ap50},
                {"map75", coco.figures.ap75},
                {"recall", coco.figures.ar100},
                {"pictures", static_cast<double>(pictures)},
                {"unreadable", static_cast<double>(unreadable)}};
    }
};

/// What a user would see in one picture, at the everyday score limit.
struct PictureOutcome {
    std::vector<Detection> correct, wrong;
    int missed = 0;

    PictureOutcome(std::vector<Detection> found, const std::vector<Truth>& objects) {
        std::map<int, std::pair<std::vector<Detection>, std::vector<Truth>>> classes;
        for (const Truth& object : objects) {
            classes[object.id].second.push_back(object);
            missed += !object.crowd;
        }
        for (Detection& one : found) {
            if (one.score >= DetectOptions().min_score)
                classes[one.id].first.push_back(std::move(one));
        }
        for (const auto& [id, own] : classes) {
            const std::vector<BoxVerdict> verdicts = judge(own.first, own.second);
            for (std::size_t d = 0; d < verdicts.size(); ++d) {
                if (verdicts[d] == BoxVerdict::correct) correct.push_back(own.first[d]);
                if (verdicts[d] == BoxVerdict::wrong) wrong.push_back(own.first[d]);
            }
        }
        missed -= static_cast<int>(correct.size());
    }

    int mistakes() const { return missed + static_cast<int>(wrong.size()); }
};

/// An evaluation during training, with what the report needs to draw.
struct BoxValidation {
    BoxEvaluation evaluation;
    std::vector<PictureOutcome> outcomes;
};

}  // namespace glassnet
