// VOC, COCO, YOLO and Supervisely annotations. Seeds: tests/cli_boxes/samples/
#include <cstdlib>

#include <cli/annotations/annotation.hpp>
#include <cli/annotations/paths.hpp>
#include <glassnet/learn/boxes/fit_boxes.hpp>

#include "harness.hpp"

namespace {

/// Whatever was read, only boxes with an area may reach training.
void expect_sound_boxes(const glassnet::cli::Annotation& annotation) {
    using namespace glassnet;
    cli::written_path(annotation.picture);
    BoxedPictures data{"", {"thing"}, {{"", "", {}, annotation.width, annotation.height}}};
    for (const cli::NamedBox& box : annotation.boxes) {
        data.examples[0].objects.emplace_back(box.truth).id = 1;
    }
    for (const BoxedExample& example : fit_boxes(data, {{48, 64, 6}}).examples)
        for (const Truth& object : example.objects)
            if (object.box.empty() || !is_finite(object.box.area())) std::abort();
}

}  // namespace

void read_untrusted(std::string_view bytes) {
    using namespace glassnet::cli;
    const auto has = [&](const char* word) { return bytes.find(word) != std::string_view::npos; };
    if (bytes.starts_with('<')) {
        expect_sound_boxes(parse_voc(bytes));
    } else if (bytes.starts_with('{') && has("objects")) {
        expect_sound_boxes(parse_supervisely(bytes));
    } else if (bytes.starts_with('{')) {
        for (const Annotation& picture : parse_coco(bytes).pictures) expect_sound_boxes(picture);
    } else if (has(":")) {
        parse_yolo_yaml(bytes);
    } else {
        has_yolo_rows(bytes);
        expect_sound_boxes(parse_yolo(bytes, {{"cone", "ball"}}));
    }
}
