#include "box_options.hpp"

#include <glassnet/learn/data/class_folders.hpp>

#include "../frame/archive.hpp"
#include "../training/console.hpp"

namespace glassnet::cli {

std::vector<Option> with_box_options(std::vector<Option> own) {
    own.push_back(
        {"images", "DIR", "For boxes: the pictures, if the annotations came without them"});
    own.push_back(
        {"unlabelled", "RULE", "For pictures without boxes: background, skip-missing or skip"});
    return own;
}

Unlabelled unlabelled_rule(const Arguments& arguments) {
    if (!arguments.has("unlabelled")) return Unlabelled::ask;
    const std::string& rule = arguments.text("unlabelled");
    if (rule == "background") return Unlabelled::background;
    if (rule == "skip-missing") return Unlabelled::skip_missing;
    if (rule == "skip") return Unlabelled::skip;
    throw UsageError("--unlabelled takes background, skip-missing or skip, not " + rule);
}

DataSource open_data(const std::filesystem::path& path, const Monitor& monitor) {
    if (is_archive(path)) stop_cleanly_on_interrupt();
    return DataSource(path, monitor);
}

std::optional<BoxLayout> box_layout_of(const DataSource& source, const Arguments& arguments) {
    unlabelled_rule(arguments);
    std::optional<BoxLayout> layout = find_box_layout(source.path());
    if (!layout && (arguments.has("images") || arguments.has("unlabelled"))) {
        throw Error(source.name() + ": --images and --unlabelled are for data with boxes, and " +
                    "none were found. " + detector_layouts);
    }
    return layout;
}

BoxDataSet read_boxes(const DataSource& source, const BoxLayout& layout, const Arguments& arguments,
                      const Monitor& monitor) {
    const std::string images = arguments.has("images") ? arguments.text("images") : "";
    monitor.note(source.name() + ": reading boxes as " + name_of(layout.format));
    return read_box_data_set(source, layout, from_utf8(images), monitor);
}

void rethrow_with_all_layouts(const Error& error) {
    const std::string_view text = error.what();
    if (!text.ends_with(classifier_layouts)) throw;
    throw Error(std::string(text) + "\n" + detector_layouts);
}

}  // namespace glassnet::cli
