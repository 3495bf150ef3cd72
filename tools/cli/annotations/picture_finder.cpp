#include "picture_finder.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include <glassnet/io/picture_files.hpp>

#include "paths.hpp"

namespace glassnet::cli {
namespace {

constexpr std::size_t most_namesakes = 16;

std::string picture_stem(const std::filesystem::path& file) {
    return to_utf8(
        written_path(to_utf8(has_picture_extension(file) ? file.stem() : file.filename())));
}

/// The ends of a path, longest first: "a/train/images/1.jpg" gives "a/SPLIT/1", "SPLIT/1" and "1".
std::vector<std::string> path_endings(const std::filesystem::path& file) {
    std::vector<std::string> endings = {lower_case(picture_stem(file))};
    const std::string folders = lower_case(to_utf8(file.parent_path()));
    std::string ending = endings[0];
    for (std::string_view rest = folders; !rest.empty();) {
        const std::size_t start = rest.find_last_of("/\\") + 1;
        const std::string part(rest.substr(start));
        rest = rest.substr(0, start == 0 ? 0 : start - 1);
        if (names_a_kind(part)) continue;
        const Split split = split_named(part);
        ending.insert(
            0,
            (split == Split::none ? part : "\\" + std::to_string(static_cast<int>(split))) + "/");
        if (endings.size() < 4) endings.push_back(ending);
    }
    if (ending != endings.back()) endings.push_back(ending);
    std::reverse(endings.begin(), endings.end());
    return endings;
}

/// Label Studio stores "my photo (2).jpg" as "5f0c2d9e-my_photo_2.jpg".
std::string name_before_upload(const std::filesystem::path& file) {
    std::string name = lower_case(picture_stem(file));
    if (name.find_first_not_of("0123456789abcdef") == 8) {
        name.erase(0, name[8] == '-' ? 9 : (name.substr(8, 2) == "__" ? 10 : 0));
    }
    std::replace(name.begin(), name.end(), ' ', '_');
    std::erase_if(name, [](char c) { return c == '(' || c == ')' || c == ',' || c == '\''; });
    return name;
}

/// A date has eight digits too, so two names that both have a prefix must agree in it.
bool has_upload_prefix(const std::filesystem::path& file) {
    const std::string name = lower_case(picture_stem(file));
    return name.find_first_not_of("0123456789abcdef") == 8 && (name[8] == '-' || name[8] == '_');
}

}  // namespace

PictureFinder::PictureFinder(std::vector<std::filesystem::path> pictures, int preferred)
    : pictures_(std::move(pictures)), preferred_(preferred) {
    for (int p = 0; p < static_cast<int>(pictures_.size()); ++p) {
        for (std::string& ending : path_endings(pictures_[p]))
            by_ending_[std::move(ending)].push_back(p);
        by_original_name_[name_before_upload(pictures_[p])].push_back(p);
    }
}

PictureFinder::Match PictureFinder::find(const std::filesystem::path& wanted) const {
    const std::filesystem::path path = wanted.lexically_normal();
    for (const std::string& ending : path_endings(path)) {
        const auto found = by_ending_.find(ending);
        if (found == by_ending_.end()) continue;
        Match match = choose(found->second, path);
        match.closeness = 1 + static_cast<int>(std::count(ending.begin(), ending.end(), '/'));
        return match;
    }
    const auto found = by_original_name_.find(name_before_upload(path));
    if (found == by_original_name_.end()) return {};
    const Match match = choose(found->second, path);
    const bool other_prefix = match.picture >= 0 && has_upload_prefix(path) &&
                              has_upload_prefix(pictures_[match.picture]);
    return other_prefix ? Match{} : match;
}

PictureFinder::Match PictureFinder::choose(const std::vector<int>& candidates,
                                           const std::filesystem::path& wanted) const {
    if (candidates.size() == 1) return {candidates[0]};
    if (candidates.size() > most_namesakes) return {.ambiguous = true};
    Match match;
    int best = -1;
    for (const int p : candidates) {
        const std::filesystem::path& file = pictures_[p];
        const auto shared = std::count_if(wanted.begin(), wanted.end(), [&](const auto& part) {
            return part != wanted.filename() &&
                   std::find(file.begin(), file.end(), part) != file.end();
        });
        const int score = 16 * static_cast<int>(shared) +
                          8 * (file.parent_path() == wanted.parent_path()) +
                          4 * (extension_of(file) == extension_of(wanted)) +
                          2 * (picture_stem(file) == picture_stem(wanted)) + (p < preferred_);
        if (score >= best) match = score > best ? Match{p} : Match{.ambiguous = true};
        best = std::max(best, score);
    }
    return match;
}

}  // namespace glassnet::cli
