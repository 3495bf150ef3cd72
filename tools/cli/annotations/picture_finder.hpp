#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>
#include <vector>

namespace glassnet::cli {

/// Finds the picture that an annotation means. The paths in annotations are those of another
/// computer, so the picture is the one whose path ends most like it, letter case and folders such
/// as "images" and "labels" aside. Only the given pictures can be found, wherever a path points.
class PictureFinder {
public:
    struct Match {
        int picture = -1;
        int closeness = 0;  ///< Higher if more of the path agrees.
        bool ambiguous = false;
    };

    /// Between equal matches, one of the first `preferred` pictures wins.
    PictureFinder(std::vector<std::filesystem::path> pictures, int preferred);

    /// `wanted` is absolute, and may lack its extension or have another picture's.
    Match find(const std::filesystem::path& wanted) const;

    const std::vector<std::filesystem::path>& pictures() const { return pictures_; }

private:
    Match choose(const std::vector<int>& candidates, const std::filesystem::path& wanted) const;

    std::vector<std::filesystem::path> pictures_;
    int preferred_;
    std::unordered_map<std::string, std::vector<int>> by_ending_, by_original_name_;
};

}  // namespace glassnet::cli
