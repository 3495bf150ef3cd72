#include "collection.hpp"

#include <tuple>
#include <utility>

#include <glassnet/io/file.hpp>
#include <glassnet/io/labels.hpp>
#include <glassnet/io/picture_files.hpp>
#include <glassnet/learn/data/labelled_pictures.hpp>

namespace glassnet::cli {

Collection::Collection(const DataSource& source, const BoxLayout& layout,
                       const PictureFinder& finder, const Monitor& monitor)
    : entries(finder.pictures().size()),
      yolo(layout),
      source_(source),
      layout_(layout),
      finder_(finder) {
    int done = 0;
    for (const std::filesystem::path& file : layout.annotations) {
        layout.format == BoxFormat::coco ? read_coco(file) : read_for_one_picture(file);
        monitor.advance(
            {"reading annotations", ++done, static_cast<int>(layout.annotations.size())});
    }
    expect_mostly_sound();
}

void Collection::read_coco(const std::filesystem::path& file) {
    const std::string shown = source_.shown(file), text = read_file(file);
    const Split named = split_named(stem_of(file));
    const Split split = named != Split::none
                            ? named
                            : split_of_folder(file.parent_path().lexically_relative(layout_.root));
    // "annotations/instances_val2017.json" goes with the folder "val2017".
    const std::filesystem::path base =
        file.parent_path() / (named == Split::none ? "" : file.stem());
    naming_errors(shown, [&] {
        CocoFile coco = parse_coco(text);
        classes.declare(coco.classes);
        for (const std::string& doubt : coco.doubts) doubts.push_back(shown + ": " + doubt);
        for (Annotation& annotation : coco.pictures) {
            const std::filesystem::path name = written_path(annotation.picture);
            PictureFinder::Match match = finder_.find(file.parent_path() / name);
            const PictureFinder::Match in_split =
                base == file.parent_path() / "" ? match : finder_.find(base / name);
            if (in_split.picture >= 0 &&
                (match.picture < 0 || in_split.closeness > match.closeness))
                match = in_split;
            attach({std::move(annotation), shown + ", " + to_utf8(name.filename()), split, 0},
                   match);
        }
    });
}

Annotation Collection::parse(const std::filesystem::path& file) {
    const std::string text = read_file(file, most_annotation_bytes);
    if (layout_.format == BoxFormat::voc) return parse_voc(text);
    if (layout_.format == BoxFormat::supervisely) return parse_supervisely(text);
    return parse_yolo(text, yolo.for_folder(file.parent_path()));
}

void Collection::read_for_one_picture(const std::filesystem::path& file) {
    // The annotation's own name comes first: the one inside is stale once files have been renamed.
    PictureFinder::Match match =
        finder_.find(file.parent_path() / written_path(to_utf8(file.stem())));
    const bool is_yolo = layout_.format == BoxFormat::yolo;
    if (match.picture < 0) {  // it may be a list of classes, a licence or an editor's settings
        const std::string start = start_of(file);
        if (is_yolo && !has_yolo_rows(start)) return;
        if (layout_.format == BoxFormat::voc && start.find("<annotation") == std::string::npos)
            return;
    }
    if (is_yolo) classes.declare(yolo.for_folder(file.parent_path()).names);

    Entry entry{{},
                source_.shown(file),
                split_of_folder(file.parent_path().lexically_relative(layout_.root)),
                0};
    try {
        entry.annotation = parse(file);
    } catch (const Error& error) {
        entry.broken = true;
        broken_.push_back(entry.place + ": " + error.what());
        doubts.push_back(broken_.back() + "; left its picture out");
    }
    if (is_yolo && !entry.annotation.lost.empty()) {
        misnumbered_.push_back(entry.place + ": " + entry.annotation.lost[0]);
    }
    if (match.picture < 0 && !entry.annotation.picture.empty()) {
        match = finder_.find(file.parent_path() / written_path(entry.annotation.picture));
        match.closeness = 0;
    }
    attach(std::move(entry), match);
}

void Collection::attach(Entry entry, const PictureFinder::Match& match) {
    ++count_;
    if (match.picture < 0) {
        homeless_.push_back(entry.place + (match.ambiguous ? ": several pictures have its name"
                                                           : ": its picture was not found"));
        doubts.push_back(homeless_.back() + "; left it out");
        return;
    }
    entry.closeness = match.closeness;
    std::optional<Entry>& kept = entries[match.picture];
    if (!kept) {
        kept = std::move(entry);
        return;
    }
    if (std::tie(entry.closeness, entry.split) > std::tie(kept->closeness, kept->split))
        std::swap(entry, *kept);
    // A COCO file for the whole set may lie beside one for each split.
    if (layout_.format == BoxFormat::coco && entry.split != kept->split) return;
    doubts.push_back(entry.place + ": its picture is described by " + kept->place +
                     " too; took that one");
}

void Collection::expect_mostly_sound() const {
    const auto refuse_if_many = [&](const std::vector<std::string>& faults,
                                    const std::string& advice) {
        if (faults.empty() || 10 * faults.size() < count_) return;
        std::string text = source_.name() + ": " + std::to_string(faults.size()) + " of " +
                           counted(count_, "annotation") + " " + advice;
        for (std::size_t f = 0; f < faults.size() && f < 3; ++f) text += "\n  " + faults[f];
        throw Error(text);
    };
    refuse_if_many(broken_, "cannot be read; mend or remove them:");
    if (misnumbered_.size() >= 3) {  // fewer are slips of the hand
        refuse_if_many(misnumbered_,
                       "use class numbers that have no name. Complete the list of "
                       "names, and mind that it counts from 0:");
    }
    refuse_if_many(homeless_,
                   "cannot be matched with a picture. If the pictures are elsewhere, as "
                   "with CVAT's and Label Studio's exports, give --images DIR");
}

}  // namespace glassnet::cli
