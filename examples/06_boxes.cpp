// Chapter 6: from a heap of boxes to one for each object, and how such answers are marked.
// Usage: 06_boxes [DETECTOR PHOTO]

#include <cstdio>

#include <glassnet/detect/judging.hpp>
#include <glassnet/detect/score_limit.hpp>
#include <glassnet/detector.hpp>

#include "support/handbook_fixtures.hpp"
#include "support/photo.hpp"
#include "support/plot.hpp"

using namespace handbook;

namespace {

PixelBox in_pixels(const Box& box) {
    return {nearest(box.x), nearest(box.y), nearest(box.w), nearest(box.h)};
}

Image with_boxes(Image picture, const std::vector<Detection>& boxes) {
    for (const Detection& one : boxes) mark(picture, in_pixels(one.box));
    return picture;
}

void show_overlap() {
    std::printf("6.2 At 300 x 300 the detector tries %d anchors\n", Anchors({}, 300, 300).size());
    std::printf("\n6.3 The IoU of a 52 x 28 box and its copy, moved sideways\n");
    for (const double shift : {0, 5, 13, 26, 52}) {
        std::printf("  by %2.0f: %.2f\n", shift, iou({0, 0, 52, 28}, {shift, 0, 52, 28}));
    }
}

void show_suppression(const Gallery& gallery) {
    const std::vector<Detection> kept = suppress(raw_boxes(), handbook_rule);
    const std::vector<BoxVerdict> verdicts = judge(kept, vehicles());

    std::printf("\n6.3 Suppression keeps %zu of %zu boxes\n", kept.size(), raw_boxes().size());
    Image marked = scene();
    for (std::size_t i = 0; i < kept.size(); ++i) {
        double best = 0;
        for (const Truth& truth : vehicles()) best = std::max(best, iou(kept[i].box, truth.box));
        const bool correct = verdicts[i] == BoxVerdict::correct;
        const char* fault = best >= 0.5 ? "duplicate" : best > 0 ? "too loose" : "nothing there";
        std::printf("  box %2s  score %.2f  best IoU %.2f  %s\n", kept[i].label.c_str(),
                    kept[i].score, best, correct ? "correct" : fault);
        mark(marked, in_pixels(kept[i].box), correct ? ink::green : ink::pink);
    }
    gallery.hang("suppression", sheet({with_boxes(scene(), raw_boxes()), marked}, 2),
                 "all boxes; then those kept, green if correct");
}

void show_precision_and_recall(const Gallery& gallery) {
    const handbook::Survey survey;
    const auto curve = precision_recall_curve(survey.all, handbook::Survey::objects);
    Plot plot({0, 1}, {0, 1}, 700, 700);
    for (std::size_t i = 1; i < curve.size(); ++i) {
        plot.line(curve[i - 1].recall(), curve[i - 1].precision(), curve[i].recall(),
                  curve[i].precision(), ink::blue);
    }

    std::printf("\n6.4 %zu answers about %d objects\n", survey.all.size(),
                handbook::Survey::objects);
    std::printf("  limit  shown  correct  false  missed  precision  recall\n");
    for (const float limit : {0.1F, 0.3F, 0.5F, 0.7F, 0.9F}) {
        const PrecisionRecall p = precision_recall_at(survey.all, handbook::Survey::objects, limit);
        std::printf("  %5.1f  %5d  %7d  %5d  %6d  %8.0f%%  %5.0f%%\n", limit, p.shown, p.correct,
                    p.shown - p.correct, p.real - p.correct, 100 * p.precision(), 100 * p.recall());
        plot.dot(p.recall(), p.precision(), ink::orange, 13);
    }
    std::printf("  Average precision is %.1f%%, or %.1f%% by COCO's rule\n",
                100 * average_precision(curve), 100 * average_precision(interpolate(curve)));
    gallery.hang("curve", plot.picture, "recall across and precision up, from 0 to 1");
}

void on_the_scene() {
    const Gallery gallery("06");
    show_overlap();
    show_suppression(gallery);
    show_precision_and_recall(gallery);
}

void on_a_photo(const std::string& model, const std::string& file) {
    const auto detector = PlainDetector::load(model);
    const Image photo = working_photo(file);

    // No IoU is above 1, so the detector suppresses nothing, and we can do that ourselves.
    const std::vector<Detection> raw = detector.detect(
        photo, {.min_score = 0.1F, .max_overlap = 1, .max_count = 500, .class_blind = true});
    const std::vector<Detection> kept = suppress(raw, handbook_rule);

    std::printf("6.3 Of %d anchors, %zu score 0.10 or more. Kept, at 0.30 or more:\n",
                detector.anchors().size(), raw.size());
    if (kept.empty()) std::printf("  nothing found above 0.30\n");
    for (const Detection& one : kept) {
        std::printf("  %.2f  %s, %.0f x %.0f at (%.0f, %.0f)\n", one.score, one.label.c_str(),
                    one.box.w, one.box.h, one.box.x, one.box.y);
    }
    Gallery("06_photo", {model, file})
        .hang("suppression", sheet({with_boxes(photo, raw), with_boxes(photo, kept)}, 2),
              "before and after suppression");
}

}  // namespace

int main(int argc, char** argv) try {
    const auto files = arguments(argc, argv, 2, 2, "06_boxes [DETECTOR PHOTO]");
    files.empty() ? on_the_scene() : on_a_photo(files[0], files[1]);
} catch (const Error& error) {
    return fail(error);
}
