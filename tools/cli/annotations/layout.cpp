#include "layout.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <fstream>
#include <set>

#include <glassnet/io/labels.hpp>
#include <glassnet/io/picture_files.hpp>

#include "annotation.hpp"
#include "paths.hpp"

namespace glassnet::cli {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

constexpr std::size_t most_files_sniffed = 2000;

bool holds_text(const std::string& text, const char* part) { return text.find(part) != text.npos; }

/// The three lists come in any order, so only one of them is sure to be near the start.
bool looks_like_coco(const fs::path& file) {
    const std::string start = start_of(file);
    if (start.find('{') > start.find('[') || holds_text(start, "\"caption\"")) return false;
    if (!holds_text(start, "\"images\"") && !holds_text(start, "\"annotations\"") &&
        !holds_text(start, "\"categories\"") && !holds_text(start, "\"licenses\"")) {
        return false;
    }
    std::string all = read_file(file);
    std::erase(all, '\0');
    return holds_text(all, "\"file_name\"") &&
           (holds_text(all, "\"bbox\"") || holds_text(all, "\"categories\""));
}

/// COCO's own download has captions and key points beside its instances. Among sound files, one
/// that has only the name of a COCO file is kept too, so that its damage is reported.
Paths coco_files(Paths files) {
    const auto is_instances = [](const fs::path& file) {
        return stem_of(file).starts_with("instances");
    };
    std::set<fs::path> with_instances;
    for (const fs::path& file : files) {
        if (is_instances(file)) with_instances.insert(file.parent_path());
    }
    bool any_sound = false;
    std::erase_if(files, [&](const fs::path& file) {
        if (!is_instances(file) && with_instances.contains(file.parent_path())) return true;
        const bool sound = looks_like_coco(file);
        any_sound = any_sound || sound;
        return !sound && !is_instances(file) && !stem_of(file).ends_with(".coco");
    });
    return any_sound ? files : Paths();
}

/// The tool's own format that a file seems to be in, or nothing.
std::string unread_format(const fs::path& file) {
    const std::string start = start_of(file);
    if (holds_text(start, "<annotations")) return "CVAT's own XML";
    if (holds_text(start, "\"rectanglelabels\"")) return "Label Studio's own JSON";
    if (holds_text(start, "\"shapes\"")) return "LabelMe's JSON";
    if (holds_text(start, "\"annotations\"") && holds_text(start, "\"coordinates\"")) {
        return "CreateML's JSON";
    }
    return "";
}

/// Otherwise the folders of such an export would become a classifier's classes.
void refuse_unread_boxes(const Paths& files) {
    int tries = 20;
    for (const fs::path& file : files) {
        const std::string extension = extension_of(file);
        if (extension != ".xml" && extension != ".json") continue;
        if (const std::string format = unread_format(file); !format.empty()) {
            throw Error(to_utf8(file) + ": this looks like " + format +
                        ", whose boxes are not read. For a detector, export them as Pascal VOC, "
                        "COCO or YOLO; for a classifier, move such files out of the folder");
        }
        if (--tries == 0) return;
    }
}

/// All of them if some look right, since the broken ones must be named too.
template <class LooksRight>
Paths all_if_any(const Paths& files, const LooksRight& looks_right) {
    for (std::size_t i = 0; i < files.size(); i += 1 + files.size() / most_files_sniffed) {
        if (looks_right(start_of(files[i]))) return files;
    }
    return {};
}

/// A table of numbers among a classifier's pictures is no YOLO label.
Paths named_as_pictures(Paths text, const Paths& files) {
    std::set<std::string> stems;
    for (const fs::path& file : files) {
        if (!text.empty() && has_picture_extension(file)) stems.insert(stem_of(file));
    }
    std::erase_if(text, [&](const fs::path& file) {
        const fs::path folder = file.parent_path();
        const bool among_labels =
            stem_of(folder) == "labels" || stem_of(folder.parent_path()) == "labels";
        return !stems.empty() && !among_labels && !stems.contains(stem_of(file));
    });
    return text;
}

/// For "set/labels/val" or "set/annotations/val.json", the pictures are elsewhere in "set". For
/// "set/images/val", the annotations are.
fs::path folder_above_kinds(const fs::path& folder) {
    if (names_a_kind(to_utf8(folder.filename()))) return folder.parent_path();
    const fs::path above = folder.parent_path();
    const bool is_split = split_named(to_utf8(folder.filename())) != Split::none;
    return is_split && names_a_kind(to_utf8(above.filename())) ? above.parent_path() : folder;
}

/// "set/labels/val" for "set/images/val", if there is such a folder.
fs::path labels_beside(const fs::path& folder) {
    const fs::path root = folder_above_kinds(folder);
    if (root == folder) return folder;
    const fs::path within = folder.parent_path() == root ? "" : folder.filename();
    for (const char* name : {"labels", "Labels", "annotations", "Annotations", "ann"}) {
        std::error_code ignored;
        if (fs::is_directory(root / name / within, ignored)) return root / name / within;
    }
    return folder;
}

std::optional<BoxLayout> recognise(const fs::path& given, const Paths& files) {
    Paths xml, json, text, in_ann;
    for (const fs::path& file : files) {
        const std::string extension = extension_of(file);
        const bool below_ann = lower_case(to_utf8(file.parent_path().filename())) == "ann";
        if (extension == ".xml") xml.push_back(file);
        if (extension == ".txt") text.push_back(file);
        if (extension == ".json") (below_ann ? in_ann : json).push_back(file);
    }
    const auto is_voc = [](const std::string& start) {
        return holds_text(start, "<annotation") && !holds_text(start, "<annotations");
    };
    const auto is_supervisely = [](const std::string& start) {
        return holds_text(start, "\"objects\"");
    };

    // A set that was converted has both forms. These are in the order of how much they can say.
    const auto found = [&](BoxFormat format, Paths annotations) {
        return BoxLayout{format, given, given, {}, std::move(annotations)};
    };
    if (Paths own = all_if_any(in_ann, is_supervisely); !own.empty())
        return found(BoxFormat::supervisely, own);
    json.insert(json.end(), in_ann.begin(), in_ann.end());
    if (Paths own = coco_files(json); !own.empty()) return found(BoxFormat::coco, own);
    xml = all_if_any(xml, is_voc);
    if (all_if_any(named_as_pictures(text, files), has_yolo_rows).empty()) text.clear();
    if (!xml.empty() && 2 * xml.size() >= text.size()) return found(BoxFormat::voc, xml);
    if (!text.empty()) return found(BoxFormat::yolo, text);
    return std::nullopt;
}

Paths all_files_below(const fs::path& folder) {
    return files_below(folder, [](const fs::path&) { return true; });
}

}  // namespace

std::string name_of(BoxFormat format) {
    constexpr std::array names = {"Pascal VOC", "COCO", "YOLO", "Supervisely"};
    return names.at(static_cast<std::size_t>(format));
}

std::string start_of(const fs::path& file) {
    std::string start(4096, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), 4096);
    std::erase_if(start, [](char c) { return c == '\0' || c == '\xFF' || c == '\xFE'; });
    return start;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    const auto [rest, unused] =
        std::mismatch(folder.begin(), folder.end(), path.begin(), path.end());
    return rest == folder.end() || rest->empty();
}

std::optional<BoxLayout> find_box_layout(const fs::path& path) {
    if (!fs::exists(path)) throw Error(to_utf8(path) + ": no such file or folder");
    fs::path given = fs::absolute(path).lexically_normal();
    if (!given.has_filename()) given = given.parent_path();
    const bool is_folder = fs::is_directory(given);
    const fs::path folder = is_folder ? given : given.parent_path();
    const bool is_settings =
        !is_folder && (extension_of(given) == ".yaml" || extension_of(given) == ".yml");
    if (!is_folder && !is_settings && extension_of(given) != ".json") return std::nullopt;

    Paths files = is_folder || is_settings ? all_files_below(folder) : Paths{given};
    Paths candidates = files;
    if (is_settings) {
        std::erase_if(candidates,
                      [](const fs::path& file) { return extension_of(file) != ".txt"; });
    }
    std::optional<BoxLayout> layout = recognise(given, candidates);
    if (!layout && is_folder && labels_beside(folder) != folder) {
        layout = recognise(given, all_files_below(labels_beside(folder)));
    }
    if (!layout && !is_folder && !is_settings) layout = {BoxFormat::coco, given, {}, {}, {given}};
    if (!layout) {
        refuse_unread_boxes(files);
        return std::nullopt;
    }

    // A folder that has both pictures and annotations is whole, whatever its name.
    const bool is_whole = std::any_of(files.begin(), files.end(), has_picture_extension) &&
                          lies_in(layout->annotations[0], folder);
    layout->root = is_whole ? folder : folder_above_kinds(folder);
    const bool is_listed = layout->root == folder && (is_folder || is_settings);
    layout->files = is_listed ? std::move(files) : all_files_below(layout->root);
    return layout;
}

}  // namespace glassnet::cli
