#include "box_data_set.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <glassnet/io/picture_files.hpp>
#include <glassnet/learn/data/labelled_pictures.hpp>

#include "../drawing/drawing_names.hpp"
#include "collection.hpp"
#include "listed_splits.hpp"

namespace glassnet::cli {
namespace {

/// Those of `images` come first. What `train` and `detect` have drawn is no data.
PictureFinder finder_for(const BoxLayout& layout, const std::filesystem::path& images) {
    const auto is_data = [](const std::filesystem::path& file) {
        return has_picture_extension(file) && !to_utf8(file.filename()).ends_with(samples_ending) &&
               !is_drawing(file);
    };
    std::vector<std::filesystem::path> pictures;
    if (!images.empty()) pictures = files_below(images, is_data);
    const int preferred = static_cast<int>(pictures.size());
    for (const std::filesystem::path& file : layout.files) {
        if (is_data(file) && (images.empty() || !lies_in(file, images))) pictures.push_back(file);
    }
    return {std::move(pictures), preferred};
}

/// Such a folder says that its pictures show no object, as an empty annotation would.
bool names_background(const std::filesystem::path& folder) {
    const std::string name = lower_case(to_utf8(folder.filename()));
    return name == "background" || name == "backgrounds" || name == "negative" ||
           name == "negatives";
}

/// Deals a collection's pictures to their splits.
class SplitDealer {
public:
    std::map<Split, BoxedPictures> splits;
    std::size_t in_other_folders = 0;

    SplitDealer(const DataSource& source, const BoxLayout& layout, std::filesystem::path images)
        : source_(source), layout_(layout), images_(std::move(images)) {
        for (const std::filesystem::path& file : layout.files) {
            const std::string extension = extension_of(file);
            if (extension == ".xml" || extension == ".txt" || extension == ".json") {
                described_.insert(to_utf8(file.parent_path() / file.stem()));
            }
        }
    }

    void add_annotated(const std::filesystem::path& file, const Collection::Entry& entry,
                       Split listed, const ClassNames& classes) {
        annotated_folders_.insert(to_utf8(file.parent_path()));
        if (entry.broken) return;
        const Annotation& annotation = entry.annotation;
        BoxedPictures& split =
            splits[split_for(file, listed != Split::none ? listed : entry.split)];
        BoxedExample example{file,       name_for(file), {}, annotation.width, annotation.height,
                             entry.place};
        for (const auto& [name, truth] : annotation.boxes) {
            example.objects.emplace_back(truth).id = classes.id_of(name);
        }
        for (const std::string& why : annotation.lost) split.doubt(example, why);
        if (annotation.lost.empty() || !example.objects.empty())
            split.examples.push_back(std::move(example));
    }

    /// Call it after all of the above. A COCO file lists all its pictures, so others are not its
    /// own.
    void add_bare(const std::filesystem::path& file, Split listed) {
        const bool is_background =
            names_background(file.parent_path()) && lies_in(file, layout_.given);
        const bool is_wanted = is_background || (listed != Split::none && layout_.is_whole());
        if (!is_wanted && !annotated_folders_.contains(to_utf8(file.parent_path()))) {
            in_other_folders += lies_in(file, layout_.given);
            return;
        }
        if (layout_.format == BoxFormat::coco && !is_background) return;
        BoxedPictures& split = splits[split_for(file, listed)];
        BoxedExample example{.file = file, .name = name_for(file), .has_annotation = is_background};
        if (described_.contains(to_utf8(file.parent_path() / file.stem()))) {
            split.doubts.push_back(source_.shown(file) + ": the file beside it is not " +
                                   name_of(layout_.format) + " for this picture; left it out");
        } else {
            split.examples.push_back(std::move(example));
        }
    }

private:
    /// The same on every system, and wherever the data lies.
    std::string name_for(const std::filesystem::path& file) const {
        const bool is_outside = !images_.empty() && lies_in(file, images_);
        std::string name = to_utf8(file.lexically_relative(is_outside ? images_ : layout_.root));
        std::replace(name.begin(), name.end(), '\\', '/');
        return name;
    }

    Split split_for(const std::filesystem::path& file, Split known) const {
        return known != Split::none ? known
                                    : split_of_folder(from_utf8(name_for(file)).parent_path());
    }

    const DataSource& source_;
    const BoxLayout& layout_;
    std::filesystem::path images_;
    std::set<std::string> annotated_folders_, described_;
};

BoxDataSet choose_splits(std::map<Split, BoxedPictures> splits, const std::string& name,
                         const Monitor& monitor) {
    const auto has = [&](Split split) { return splits[split].size() > 0; };
    std::vector<Split> used;  // for training, then for validation
    if (has(Split::train) || has(Split::none))
        used.push_back(has(Split::train) ? Split::train : Split::none);
    if (has(Split::validation) || has(Split::test)) {
        used.push_back(has(Split::validation) ? Split::validation : Split::test);
    }
    if (has(Split::train) && has(Split::none)) {
        monitor.note(name + ": passed over " + counted(splits[Split::none].size(), "picture") +
                     " that no split includes");
    }
    BoxDataSet set{std::move(splits[used.empty() ? Split::none : used[0]]), {}};
    set.train.source = name;
    if (used.size() < 2) return set;
    set.validation = std::move(splits[used[1]]);
    set.validation.source =
        name + (used[1] == Split::test ? " (test split)" : " (validation split)");
    return set;
}

}  // namespace

BoxDataSet read_box_data_set(const DataSource& source, const BoxLayout& layout,
                             const std::filesystem::path& images, const Monitor& monitor) {
    const std::filesystem::path other =
        images.empty() ? images : std::filesystem::absolute(images).lexically_normal();
    const PictureFinder finder = finder_for(layout, other);
    Collection collection(source, layout, finder, monitor);
    for (const std::optional<Collection::Entry>& entry : collection.entries) {
        if (!entry) continue;
        naming_errors(entry->place, [&] {
            for (const NamedBox& box : entry->annotation.boxes) collection.classes.count(box.name);
        });
    }
    const std::vector<std::string> classes = collection.classes.settle(monitor);
    if (layout.format == BoxFormat::yolo && collection.yolo.by_file().empty()) {
        monitor.note(
            source.name() +
            ": found no classes.txt, obj.names or data.yaml, so the classes go by their numbers");
    }

    const std::vector<Split> listed = listed_splits(layout, finder, collection.yolo.by_file());
    SplitDealer dealer(source, layout, other);
    for (std::size_t p = 0; p < listed.size(); ++p) {
        if (const auto& entry = collection.entries[p]) {
            dealer.add_annotated(finder.pictures()[p], *entry, listed[p], collection.classes);
        }
    }
    for (std::size_t p = 0; p < listed.size(); ++p) {
        if (!collection.entries[p]) dealer.add_bare(finder.pictures()[p], listed[p]);
    }
    if (dealer.in_other_folders > 0) {
        monitor.note(source.name() + ": passed over " +
                     counted(dealer.in_other_folders, "picture") +
                     " in folders where none is annotated");
    }

    BoxDataSet set = choose_splits(std::move(dealer.splits), source.name(), monitor);
    set.train.classes = set.validation.classes = classes;
    set.train.doubts.insert(set.train.doubts.begin(), collection.doubts.begin(),
                            collection.doubts.end());
    return set;
}

}  // namespace glassnet::cli
