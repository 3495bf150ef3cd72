#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace glassnet::cli {

/// A progress bar with the time left. It shows on standard error if that is a terminal, once the
/// work has taken a noticeable time, and vanishes with this object. For one thread at a time.
class Progress {
public:
    /// A total of 0 means that it is not known.
    Progress(std::string title, std::int64_t total, std::string unit = "");
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Cheap enough to call for every item. `note` ends the line.
    void show(std::int64_t done, const std::string& note = "");

    /// For example "classify [#####...............] 100/400 pictures, 0:03 left".
    std::string line(std::int64_t done, double seconds) const;

private:
    using Clock = std::chrono::steady_clock;

    std::string title_, unit_;
    std::int64_t total_;
    Clock::time_point start_ = Clock::now(), shown_ = start_;
};

}  // namespace glassnet::cli
