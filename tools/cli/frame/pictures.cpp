#include "pictures.hpp"

#include <glassnet/io/picture_files.hpp>
#include <glassnet/learn/prefetch.hpp>

#include "progress.hpp"
#include "read_picture.hpp"
#include "terminal.hpp"

namespace glassnet::cli {

PictureList list_pictures(const std::vector<std::string>& paths) {
    PictureList list;
    for (const std::string& path : paths) {
        try {
            std::error_code error;
            const std::filesystem::file_status status = std::filesystem::status(path, error);
            if (error) throw Error(path + ": cannot open it: " + error.message());
            if (!std::filesystem::is_directory(status)) {
                list.files.emplace_back(path);
                continue;
            }
            const std::vector<std::filesystem::path> found = picture_files(path);
            if (found.empty()) throw Error(path + ": there are no pictures in this folder");
            list.files.insert(list.files.end(), found.begin(), found.end());
        } catch (const Error& error) {
            warn(error.what());
            list.complete = false;
        }
    }
    return list;
}

int answer_each(const PictureList& pictures, int threads, const Answer& answer) {
    const int count = static_cast<int>(pictures.files.size());
    // Only the short answers queue up, and this thread sleeps until it has one to print.
    Prefetch<std::string> answers(count, threads, 16 * threads, [&](int i) {
        const std::filesystem::path& file = pictures.files[i];
        const Image picture = read_picture_on(pictures.network_threads(threads), file);
        return naming_errors(file.string(), [&] { return answer(file, picture); });
    });
    Progress progress("pictures", count);
    int failures = 0;
    for (int i = 0; i < count; ++i) {
        std::string text;
        try {
            text = answers.next();
        } catch (const Error& error) {
            warn(error.what());
            ++failures;
        }
        print(text);
        progress.show(i + 1);
    }
    if (failures > 0 && count > 1) {
        warn(with_commas(failures) + " of " + with_commas(count) + " pictures failed");
    }
    return failures == 0 && pictures.complete ? 0 : 1;
}

}  // namespace glassnet::cli
