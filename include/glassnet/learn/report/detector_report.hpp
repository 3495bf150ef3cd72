#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "../../core/ranking.hpp"
#include "../boxes/box_evaluation.hpp"
#include "../boxes/detector_pictures.hpp"
#include "../boxes/survey.hpp"
#include "boxes_picture.hpp"
#include "run_report.hpp"

namespace glassnet::html {

inline constexpr std::size_t most_curves = 12, most_predictions = 9, most_doubts = 1000;

inline std::vector<const ClassEvaluation*> weakest_first(const BoxEvaluation& evaluation) {
    const std::vector<ClassEvaluation>& by_id = evaluation.coco.classes;
    std::vector<double> weakness(by_id.size());
    for (std::size_t c = 0; c < by_id.size(); ++c) weakness[c] = -by_id[c].figures.ap;
    std::vector<const ClassEvaluation*> classes;
    classes.reserve(by_id.size());
    for (const int c : highest_first(weakness)) classes.push_back(&by_id[c]);
    return classes;
}

/// Three classes to a chart.
inline std::string precision_recall_sections(const BoxEvaluation& evaluation) {
    std::vector<const ClassEvaluation*> classes = weakest_first(evaluation);
    classes.resize((std::min)(classes.size(), most_curves));
    std::string sections;
    std::vector<Curve> curves;
    for (const ClassEvaluation* one : classes) {
        Curve& curve = curves.emplace_back(Curve{evaluation.classes[one->id - 1]});
        for (const double precision : interpolate(one->curve)) {
            curve.x.push_back(static_cast<double>(curve.y.size()) / 100);
            curve.y.push_back(precision);
        }
        if (curves.size() < 3 && one != classes.back()) continue;
        sections += section("Precision against recall",
                            "As the score limit falls. The area under a curve is its AP50.",
                            chart(std::exchange(curves, {}),
                                  {.x_name = "recall", .x_percent = true, .y_percent = true}));
    }
    return sections;
}

inline std::string class_ap_section(const BoxEvaluation& evaluation, const BoxedPictures& train) {
    const std::vector<int> learned_from = train.objects_by_class();
    std::vector<std::vector<std::string>> rows = {
        {"class", "training", "validation", "AP", "AP50"}};
    std::vector<bool> measured(train.classes.size());
    for (const ClassEvaluation* one : weakest_first(evaluation)) {
        measured[one->id - 1] = true;
        rows.push_back({train.classes[one->id - 1], std::to_string(learned_from[one->id - 1]),
                        std::to_string(one->objects), percent(one->figures.ap),
                        percent(one->figures.ap50)});
    }
    for (std::size_t c = 0; c < measured.size(); ++c) {
        if (!measured[c])
            rows.push_back({train.classes[c], std::to_string(learned_from[c]), "0", "-", "-"});
    }
    return section("Classes, weakest first", "The boxes of each, and its average precision.",
                   table(rows));
}

inline std::string predictions_section(const std::vector<PictureOutcome>& outcomes,
                                       const DetectorPictures& pictures) {
    std::vector<double> mistakes(pictures.validation.size());
    for (std::size_t i = 0; i < mistakes.size(); ++i) mistakes[i] = outcomes[i].mistakes();

    std::string figures;
    for (const int i : highest_first(mistakes, most_predictions)) {
        const BoxedExample& example = pictures.validation.examples[i];
        const PictureOutcome& outcome = outcomes[i];
        BoxesPicture drawing(example, pictures.validation_picture(i));
        for (const Truth& object : example.objects) {
            drawing.add(object.box, "#fff", pictures.validation.classes[object.id - 1], true);
        }
        const auto add = [&](const std::vector<Detection>& found, const char* colour) {
            for (const Detection& one : found) {
                drawing.add(one.box, colour, one.label + " " + fixed(one.score, 2));
            }
        };
        add(outcome.wrong, "#ff8a4c");
        add(outcome.correct, "#3ee6c4");
        figures += drawing.figure(std::to_string(outcome.correct.size()) + " found, " +
                                      std::to_string(outcome.missed) + " missed, " +
                                      std::to_string(outcome.wrong.size()) + " wrong",
                                  example.name);
    }
    return section("Predictions, worst pictures first",
                   "At a score of " + fixed(DetectOptions().min_score, 2) +
                       " or more. Green is right, orange wrong, and dashed white what was "
                       "labelled. Look for missing labels here.",
                   boxes_gallery(figures));
}

inline std::string survey_sections(const Survey& survey, const DetectorPictures& pictures) {
    std::string figures, remarks;
    for (const int i : sample_examples(pictures.train)) {
        const BoxedExample& example = pictures.train.examples[i];
        BoxesPicture drawing(example, pictures.training_picture(i));
        for (const Truth& object : example.objects) {
            drawing.add(object.box, "#ffe14d", pictures.train.classes[object.id - 1], object.crowd);
        }
        figures += drawing.figure(counted(example.objects.size(), "object"), example.name);
    }
    for (const std::string& remark : survey.remarks) remarks += tag("li", escape(remark));
    std::string sections =
        section("The training data", "If these boxes miss their objects, so will the detector's.",
                boxes_gallery(figures) + tag("ul", remarks));
    if (survey.doubts.empty()) return sections;

    std::vector<std::vector<std::string>> rows = {{"file, fault, and what was done"}};
    for (std::size_t d = 0; d < survey.doubts.size() && d < most_doubts; ++d) {
        rows.push_back({survey.doubts[d]});
    }
    return sections + section("Doubtful annotations",
                              std::to_string(survey.doubts.size()) + " in all.", table(rows));
}

inline std::string detector_report(const RunPlan& plan, const RunState& state,
                                   const BoxValidation& best, const Survey& survey,
                                   const DetectorPictures& pictures) {
    const CocoFigures& figures = best.evaluation.coco.figures;
    const std::string tiles =
        tile("mAP", percent(figures.ap), "on " + counted(best.evaluation.pictures, "picture")) +
        tile("mAP50", percent(figures.ap50), "an IoU of 0.5 will do");
    const std::string curves =
        section("Loss", "Class loss plus box loss, on augmented pictures.",
                epoch_chart(state, {training_loss_curve(state)}, false)) +
        section(
            "Mean average precision",
            "On the validation pictures. The dashed line marks the model kept.",
            epoch_chart(state,
                        {figure_curve(state, "map", "mAP"), figure_curve(state, "map50", "mAP50")},
                        true));
    const std::string classes = precision_recall_sections(best.evaluation) +
                                class_ap_section(best.evaluation, pictures.train);
    return run_page(plan, state, survey.description, tiles,
                    tag("div", curves, "class=row") + tag("div", classes, "class=row") +
                        predictions_section(best.outcomes, pictures) +
                        survey_sections(survey, pictures));
}

}  // namespace glassnet::html
