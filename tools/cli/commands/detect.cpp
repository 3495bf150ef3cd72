#include <algorithm>
#include <functional>
#include <optional>
#include <set>

#include <glassnet/learn/data/labelled_pictures.hpp>

#include "../drawing/box_painter.hpp"
#include "../drawing/drawing_names.hpp"
#include "../drawing/picture_writer.hpp"
#include "../frame/json_lines.hpp"
#include "../frame/pictures.hpp"
#include "../frame/terminal.hpp"
#include "../video/answer_frames.hpp"
#include "table.hpp"
#include "with_detector.hpp"

namespace glassnet::cli {
namespace {

DetectOptions detect_options_of(const Arguments& arguments) {
    DetectOptions rule = arguments.has("class-blind") ? handbook_rule : DetectOptions();
    const auto fraction = [&](const char* name) {
        return static_cast<float>(arguments.number(name, 0, 1));
    };
    rule.min_score = fraction("min-score");
    if (arguments.has("max-overlap")) rule.max_overlap = fraction("max-overlap");
    if (arguments.has("max-count")) rule.max_count = arguments.integer("max-count", 1, 10'000);
    return rule;
}

/// A detector cannot show that nothing is there, so this never says so. The limit has two
/// decimals, or as many more as it needs.
std::string nothing_found(float min_score) {
    std::string limit = decimals(min_score, 6);
    while (limit.size() > 4 && limit.back() == '0') limit.pop_back();
    return "nothing found above " + limit;
}

/// For example "0.90  person  x 5, y 32, w 373, h 477".
std::string detection_as_text(const Detection& found, int label_width) {
    const Box& box = found.box;
    return decimals(found.score, 2) + "  " + padded(printable(found.label), label_width) + "  x " +
           decimals(box.x, 0) + ", y " + decimals(box.y, 0) + ", w " + decimals(box.w, 0) + ", h " +
           decimals(box.h, 0);
}

JsonValue detections_as_json(const std::vector<Detection>& detections) {
    JsonValue list = JsonValue::array();
    for (const auto& [id, label, score, box] : detections) {
        list.push_back({{"id", id},
                        {"label", label},
                        {"score", score},
                        {"box", {box.x, box.y, box.w, box.h}}});
    }
    return list;
}

/// Drawings may lie in a folder that is searched, and each run would draw on the last one's.
void pass_over_drawings(PictureList& pictures, const std::vector<std::string>& named) {
    const std::set<std::filesystem::path> wanted(named.begin(), named.end());
    const std::size_t count = std::erase_if(pictures.files, [&](const std::filesystem::path& file) {
        return is_drawing(file) && !wanted.contains(file);
    });
    if (count > 0) warn("passed over " + counted(count, "earlier drawing"));
}

/// One run of the command, once the model is loaded.
struct DetectRun {
    ModelOptions options;
    DetectOptions rule;
    std::filesystem::path drawings = {};
    std::optional<BoxPainter> painter = {};
    std::function<std::vector<Detection>(const Image&)> detect = {};

    void draw_into(const std::string& folder) {
        painter.emplace();
        drawings = folder;
        std::error_code error;
        std::filesystem::create_directories(drawings, error);
        if (error)
            throw Error(folder + ": cannot make a folder for the drawings: " + error.message());
    }

    int on_files(const PictureList& pictures) const {
        const DrawingNames names =
            painter ? drawing_names(pictures.files, drawings) : DrawingNames();
        for (const auto& name : names) refuse_to_overwrite(options.model, name.second);
        return answer_each(pictures, options.threads, [&](const auto& file, const Image& image) {
            const std::vector<Detection> found = detect(image);
            if (painter) write_picture(names.at(file), painter->draw(image, found));
            if (!options.json) return picture_as_text(file.string(), found);
            JsonValue line = {{"file", file.string()}, {"detections", detections_as_json(found)}};
            if (painter) line["drawing"] = names.at(file).string();
            return json_line(line);
        });
    }

    int on_stream() const {
        FrameStream frames(binary_input());
        const auto answer = [&](const Image& image, std::int64_t number) {
            return on_frame(image, number);
        };
        answer_frames(frames, options.threads, answer, print);
        return 0;
    }

private:
    std::string on_frame(const Image& image, std::int64_t number) const {
        const std::vector<Detection> found = detect(image);
        const std::filesystem::path drawing = drawings / frame_drawing_name(number);
        if (painter) {
            refuse_to_overwrite(options.model, drawing);
            write_picture(drawing, painter->draw(image, found));
        }
        if (!options.json) return frame_as_text(number, found);
        JsonValue line = {
            {"file", "-"}, {"frame", number}, {"detections", detections_as_json(found)}};
        if (painter) line["drawing"] = drawing.string();
        return json_line(line);
    }

    std::string picture_as_text(const std::string& file,
                                const std::vector<Detection>& found) const {
        std::string text = printable(file) + "\n";
        for (const Detection& one : found) text += "  " + detection_as_text(one, 14) + "\n";
        return found.empty() ? text + "  " + nothing_found(rule.min_score) + "\n" : text;
    }

    std::string frame_as_text(std::int64_t number, const std::vector<Detection>& found) const {
        std::string text;
        for (const Detection& one : found)
            text += (text.empty() ? "" : " | ") + detection_as_text(one, 0);
        return "frame " + std::to_string(number) + ": " +
               (found.empty() ? nothing_found(rule.min_score) : text) + "\n";
    }
};

int run_detect(const Arguments& arguments) {
    DetectRun run{ModelOptions(arguments), detect_options_of(arguments)};
    const std::vector<std::string>& paths = arguments.operands;
    const bool stream = std::find(paths.begin(), paths.end(), "-") != paths.end();
    if (stream && paths.size() > 1)
        throw UsageError("give either - for a stream of frames, or paths");
    PictureList pictures = stream ? PictureList() : list_pictures(paths);
    if (arguments.has("draw")) pass_over_drawings(pictures, paths);
    if (!stream && pictures.files.empty()) return 1;

    const int threads = pictures.network_threads(run.options.threads);
    return with_detector(run.options, threads, [&](const auto& detector) {
        if (arguments.has("draw")) run.draw_into(arguments.text("draw"));
        run.detect = [&](const Image& image) { return detector.detect(image, run.rule); };
        return stream ? run.on_stream() : run.on_files(pictures);
    });
}

}  // namespace

Command detect_command() {
    return {
        "detect",
        "PATH...",
        "Find objects in pictures, in folders, or in a video's frames (PATH is -)",
        "glassnet detect street.jpg --draw boxes/\n"
        "  ffmpeg -i video.mp4 -f image2pipe -c:v ppm - | glassnet detect -",
        with_model_options(
            {{"min-score", "S", "Leave out boxes that score less, from 0 to 1", "0.3"},
             {"draw", "DIR", "Write each picture with its boxes into this folder"},
             {"max-overlap", "IOU", "Drop a box that overlaps a better one by more (default: 0.6)"},
             {"max-count", "N", "At most so many boxes in a picture (default: 100)"},
             {"class-blind", "",
              "The handbook's rule: one class a box, suppression across classes, "
              "overlap 0.5, 50 boxes"}},
            default_detector),
        run_detect};
}

}  // namespace glassnet::cli
