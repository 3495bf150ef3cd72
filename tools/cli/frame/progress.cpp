#include "progress.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "terminal.hpp"

namespace glassnet::cli {
namespace {

/// "0:07", "12:30" or "1:02:03".
std::string clock_time(std::int64_t seconds) {
    const auto two_digits = [](std::int64_t n) { return std::to_string(100 + n % 60).substr(1); };
    const std::string end = ":" + two_digits(seconds);
    if (seconds < 3600) return std::to_string(seconds / 60) + end;
    return std::to_string(seconds / 3600) + ":" + two_digits(seconds / 60) + end;
}

}  // namespace

Progress::Progress(std::string title, std::int64_t total, std::string unit)
    : title_(std::move(title)), unit_(unit.empty() ? "" : " " + std::move(unit)), total_(total) {}

Progress::~Progress() { show_status(""); }

void Progress::show(std::int64_t done, const std::string& note) {
    const Clock::time_point now = Clock::now();
    if (now - shown_ < std::chrono::milliseconds(100)) return;
    shown_ = now;
    const double seconds = std::chrono::duration<double>(now - start_).count();
    show_status(line(done, seconds) + (note.empty() ? "" : ", " + note));
}

std::string Progress::line(std::int64_t done, double seconds) const {
    if (total_ <= 0) return title_ + " " + with_commas(done) + unit_;
    constexpr int width = 20;
    const double share =
        std::clamp(static_cast<double>(done) / static_cast<double>(total_), 0., 1.);
    const auto filled = static_cast<int>(share * width);
    std::string text = title_ + " [" + std::string(filled, '#') + std::string(width - filled, '.') +
                       "] " + with_commas(done) + "/" + with_commas(total_) + unit_;
    if (done > 0) text += ", " + clock_time(std::llround(seconds / share - seconds)) + " left";
    return text;
}

}  // namespace glassnet::cli
