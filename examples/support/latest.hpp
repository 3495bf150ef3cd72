#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

/// A box for one item, between a quick thread and a slow one. A new item replaces one that has not
/// been taken, so the slow thread never falls behind.
template <class Item>
class Latest {
public:
    void put(Item item) {
        const std::lock_guard lock(mutex_);
        item_ = std::move(item);
        changed_.notify_one();
    }

    /// Says that no more will come.
    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_one();
    }

    /// The newest item, or nothing if none comes in time.
    std::optional<Item> take(std::chrono::milliseconds patience) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, patience, [this] { return item_ || closed_; });
        return std::exchange(item_, std::nullopt);
    }

    bool finished() {
        const std::lock_guard lock(mutex_);
        return closed_ && !item_;
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Item> item_;
    bool closed_ = false;
};
