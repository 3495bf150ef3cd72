#include "box_results.hpp"

#include <algorithm>
#include <array>

#include <glassnet/learn/boxes/survey.hpp>
#include <glassnet/vision/resize.hpp>
#include <glassnet/vision/sheet.hpp>

#include "../drawing/box_painter.hpp"
#include "../drawing/picture_writer.hpp"
#include "../frame/read_picture.hpp"
#include "../frame/terminal.hpp"
#include "../training/console.hpp"

namespace glassnet::cli {
namespace {

constexpr double printed_cut_off = 1e-8;
static_assert(evaluation_rule.min_score == static_cast<float>(printed_cut_off));

/// COCO writes -1 where no object counts.
std::string coco_text(double figure) { return padded(figure < 0 ? "-" : decimals(figure, 3), -6); }

Image drawn_sample(const BoxPainter& painter, const BoxedPictures& data,
                   const BoxedExample& example) {
    const double scale = 640 / std::max(example.width, example.height);
    std::vector<Detection> boxes;
    boxes.reserve(example.objects.size());
    for (const Truth& object : example.objects) {
        boxes.push_back({object.id,
                         data.classes[object.id - 1] + (object.crowd ? " (ignored)" : ""), 1,
                         object.box.scaled(scale, scale)});
    }
    const Image picture =
        resize(read_picture(example.file), std::max(1, static_cast<int>(scale * example.width)),
               std::max(1, static_cast<int>(scale * example.height)));
    return painter.draw(picture, boxes, Scores::hidden);
}

}  // namespace

std::string box_evaluation_text(const BoxEvaluation& evaluation) {
    const CocoFigures& all = evaluation.coco.figures;
    std::string text =
        "mAP   " + coco_text(all.ap) + "  on " + counted(evaluation.pictures, "picture") +
        ", over IoU limits from 0.50 to 0.95\n" + "mAP50 " + coco_text(all.ap50) + "\nmAP75 " +
        coco_text(all.ap75) + "\n" + "score cut-off 1e-08, and at most " +
        std::to_string(evaluation_rule.max_count) + " boxes a picture\n";
    if (evaluation.unreadable > 0) {
        text += "left out " + counted(evaluation.unreadable, "unreadable picture") + "\n";
    }
    text += "\n    AP  AP50 recall  boxes  class\n";
    for (const ClassEvaluation& one : evaluation.coco.classes) {
        text += coco_text(one.figures.ap) + coco_text(one.figures.ap50) + " " +
                coco_text(one.figures.ar100) + padded(std::to_string(one.objects), -7) + "  " +
                printable(evaluation.classes[one.id - 1]) + "\n";
    }
    return text + "\n    AP       recall         size\n" + coco_text(all.ap_small) + "       " +
           coco_text(all.ar_small) + "         small, under 32 x 32 pixels\n" +
           coco_text(all.ap_medium) + "       " + coco_text(all.ar_medium) + "         medium\n" +
           coco_text(all.ap_large) + "       " + coco_text(all.ar_large) +
           "         large, over 96 x 96\n";
}

JsonValue box_evaluation_json(const BoxEvaluation& evaluation) {
    JsonValue line;
    add_figures(line, evaluation.figures());
    line["min_score"] = printed_cut_off;
    for (const auto figure : coco_figure_order)
        line["coco"].push_back(evaluation.coco.figures.*figure);
    for (const ClassEvaluation& one : evaluation.coco.classes) {
        line["classes"].push_back({{"id", one.id},
                                   {"label", evaluation.classes[one.id - 1]},
                                   {"objects", one.objects},
                                   {"ap", one.figures.ap},
                                   {"ap50", one.figures.ap50}});
    }
    return line;
}

void write_samples(const std::filesystem::path& file, const BoxedPictures& data) {
    const BoxPainter painter;
    std::vector<Image> panels;
    for (const int i : sample_examples(data)) {
        try {
            panels.push_back(drawn_sample(painter, data, data.examples[i]));
        } catch (const Error&) {
            continue;  // the run has named this picture as unreadable
        }
    }
    write_picture(file, sheet(panels, std::clamp(static_cast<int>(panels.size()), 1, 3), 1));
}

}  // namespace glassnet::cli
