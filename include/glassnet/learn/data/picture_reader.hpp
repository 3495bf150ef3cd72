#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../../io/file.hpp"
#include "../../vision/image.hpp"
#include "../monitor.hpp"
#include "../prefetch.hpp"

namespace glassnet {

/// Decodes a file, or throws an `Error`. `read_image` is one. It is called on several threads.
using ReadPicture = std::function<Image(const std::filesystem::path&)>;

/// Goes through a data set's files, and keeps count of those that cannot be read.
class PictureReader {
public:
    /// `planned` is how many files will be asked for in all.
    PictureReader(ReadPicture read, int threads, Monitor monitor, int planned)
        : read_(std::move(read)),
          threads_(threads),
          monitor_(std::move(monitor)),
          planned_(planned) {}

    /// On other threads, `prepare(i, picture)` makes something small from each `examples[i].file`.
    /// On this one, `use(i, prepared)` then gets them in order. An unreadable file is named and
    /// left out; once a tenth of all are, something is wrong with the data and the job ends.
    template <class Example, class Prepare, class Use>
    void for_each(const std::vector<Example>& examples, const Prepare& prepare, const Use& use) {
        using Prepared = decltype(prepare(0, std::declval<const Image&>()));
        const int count = static_cast<int>(examples.size());
        Prefetch<Prepared> ahead(count, threads_, 8,
                                 [&](int i) { return prepare(i, read_(examples[i].file)); });
        for (int i = 0; i < count; ++i) {
            monitor_.advance({"reading", done_, planned_});
            std::optional<Prepared> prepared;
            try {
                prepared.emplace(ahead.next());
            } catch (const Error& error) {
                leave_out(to_utf8(examples[i].file), error.what());
            }
            if (prepared) use(i, std::move(*prepared));
            ++done_;
        }
        monitor_.advance({"reading", done_, planned_});
    }

    int unreadable() const { return unreadable_; }

private:
    void leave_out(const std::string& file, const std::string& cause) {
        const std::string named =
            cause.find(file) == std::string::npos ? file + ": " + cause : cause;
        if (++unreadable_ * 10 >= planned_) {
            throw Error("a tenth or more of the " + std::to_string(planned_) +
                        " pictures cannot be read; mend or remove them. The latest is " + named);
        }
        monitor_.note("left out " + named);
    }

    ReadPicture read_;
    int threads_;
    Monitor monitor_;
    int planned_, done_ = 0, unreadable_ = 0;
};

}  // namespace glassnet
