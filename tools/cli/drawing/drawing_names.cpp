#include "drawing_names.hpp"

#include <set>
#include <string>
#include <system_error>

#include <glassnet/io/file.hpp>
#include <glassnet/io/picture_files.hpp>

#include "picture_writer.hpp"

namespace glassnet::cli {
namespace {

/// The same for all paths that lead to one file, through links too.
std::string identity_of(const std::filesystem::path& path) {
    std::error_code failed;
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, failed), failed);
    return lower_case(to_utf8(failed ? path : real));
}

/// A PNG of a phone's photo would take ten times the room, and seconds to write.
bool is_photo(const std::filesystem::path& picture) {
    const std::string extension = lower_case(to_utf8(picture.extension()));
    return has_jpeg_name(picture) || extension == ".heic" || extension == ".heif" ||
           extension == ".hif" || extension == ".webp";
}

}  // namespace

DrawingNames drawing_names(const std::vector<std::filesystem::path>& pictures,
                           const std::filesystem::path& folder) {
    std::set<std::string> taken;
    for (const std::filesystem::path& picture : pictures) taken.insert(identity_of(picture));

    DrawingNames names;
    std::map<std::filesystem::path, int> tried;  // so that 10,000 namesakes take 10,000 tries
    for (const std::filesystem::path& picture : pictures) {
        const std::string ending = is_photo(picture) ? ".detected.jpg" : ".detected.png";
        int& number = tried[picture.stem() += ending];
        while (!names.contains(picture)) {
            std::filesystem::path name = folder / picture.stem();
            name += (++number == 1 ? "" : "-" + std::to_string(number)) + ending;
            if (taken.insert(identity_of(name)).second) names[picture] = name;
        }
    }
    return names;
}

std::string frame_drawing_name(std::int64_t number) {
    std::string digits = std::to_string(number);
    if (digits.size() < 6) digits.insert(0, 6 - digits.size(), '0');
    return "frame-" + digits + ".detected.jpg";
}

}  // namespace glassnet::cli
