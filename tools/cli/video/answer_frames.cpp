#include "answer_frames.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

#include <glassnet/learn/prefetch.hpp>

namespace glassnet::cli {

void answer_frames(FrameStream& frames, int threads,
                   const std::function<std::string(const Image&, std::int64_t)>& answer,
                   const std::function<void(const std::string&)>& use) {
    std::mutex mutex;
    std::condition_variable turn_changed;
    std::int64_t turn = 0;
    bool ended = false;
    const auto answer_in_turn = [&](std::int64_t index) -> std::optional<std::string> {
        std::unique_lock lock(mutex);
        turn_changed.wait(lock, [&] { return turn == index; });
        ++turn;
        turn_changed.notify_all();
        if (std::exchange(ended, true)) return std::nullopt;  // and so it stays if reading throws
        const std::optional<Image> frame = frames.next();
        if (!frame) return std::nullopt;
        ended = false;
        lock.unlock();
        return answer(*frame, index + 1);
    };

    constexpr int reel = 1'000'000'000;  // Prefetch wants a count, and a camera has none
    for (std::int64_t first = 0;; first += reel) {
        Prefetch<std::optional<std::string>> answers(
            reel, threads, 4 * threads, [&](int i) { return answer_in_turn(first + i); });
        for (int i = 0; i < reel; ++i) {
            const std::optional<std::string> text = answers.next();
            if (!text) return;
            use(*text);
        }
    }
}

}  // namespace glassnet::cli
