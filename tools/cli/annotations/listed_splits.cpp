#include "listed_splits.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <glassnet/learn/data/list_rows.hpp>

namespace glassnet::cli {
namespace {

struct SplitLists {
    const BoxLayout& layout;
    const PictureFinder& finder;
    std::vector<Split> splits = std::vector<Split>(finder.pictures().size());
    // YAML can repeat an entry cheaply.
    std::set<std::pair<std::filesystem::path, Split>> done = {};

    /// The lines name pictures, starting from `base` if they start anywhere that exists here.
    void add_list(const std::filesystem::path& list, const std::filesystem::path& base,
                  Split split) {
        naming_errors(to_utf8(list), [&] {
            const std::string text = read_file(list, 200'000'000);
            for (const std::string_view line : list_rows::lines_of(text)) {
                const std::string name =
                    label_lines::unquoted(label_lines::without_empty_columns(line));
                const int p = name.empty() ? -1 : finder.find(base / written_path(name)).picture;
                if (p >= 0) splits[p] = std::max(splits[p], split);
            }
        });
    }

    /// Roboflow writes "../train/images" for a folder beside the file, and people write the paths
    /// of their own computers. So folders are dropped from the front until the rest is there.
    void add_entry(const std::filesystem::path& base, const std::string& entry, Split split) {
        const std::filesystem::path written = written_path(entry).relative_path();
        auto first = written.begin();
        for (auto parts = std::distance(first, written.end()); parts > 16; --parts) ++first;
        for (; first != written.end(); ++first) {
            std::filesystem::path path = base;
            for (auto part = first; part != written.end(); ++part) path /= *part;
            path = path.lexically_normal();
            std::error_code ignored;
            if (!lies_in(path, layout.root) || !std::filesystem::exists(path, ignored)) continue;
            if (!done.emplace(path, split).second) return;
            if (std::filesystem::is_regular_file(path, ignored)) return add_list(path, base, split);
            for (std::size_t p = 0; p < splits.size(); ++p) {
                if (lies_in(finder.pictures()[p], path)) splits[p] = std::max(splits[p], split);
            }
            return;
        }
    }

    bool is_empty() const {
        return std::all_of(splits.begin(), splits.end(), [](Split s) { return s == Split::none; });
    }
};

}  // namespace

std::vector<Split> listed_splits(const BoxLayout& layout, const PictureFinder& finder,
                                 const std::map<std::filesystem::path, YoloSettings>& yolo) {
    SplitLists lists{layout, finder};
    for (const auto& [file, settings] : yolo) {
        const std::filesystem::path base = file.parent_path();
        for (const std::string& entry : settings.train) lists.add_entry(base, entry, Split::train);
        for (const std::string& entry : settings.test) lists.add_entry(base, entry, Split::test);
        for (const std::string& entry : settings.validation)
            lists.add_entry(base, entry, Split::validation);
    }
    if (!lists.is_empty() || layout.format == BoxFormat::coco) return lists.splits;

    for (const std::filesystem::path& file : layout.files) {
        const Split split = extension_of(file) == ".txt" ? split_named(stem_of(file)) : Split::none;
        if (split == Split::none || has_yolo_rows(start_of(file))) continue;
        std::filesystem::path base = file.parent_path();
        if (stem_of(base.parent_path()) == "imagesets") {
            if (stem_of(base) != "main") continue;  // the lists of VOC's other contests
            base = base.parent_path();
        }
        lists.add_list(file, stem_of(base) == "imagesets" ? base.parent_path() : base, split);
    }
    return lists.splits;
}

}  // namespace glassnet::cli
