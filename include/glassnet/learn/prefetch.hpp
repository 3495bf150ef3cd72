#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "../core/cores.hpp"

namespace glassnet {

/// Makes the items 0, 1, ..., count - 1 on other threads, and hands them over in that order.
///
///   Prefetch<Image> pictures(count, threads, 8, [&](int i) { return read_image(files[i]); });
///   for (int i = 0; i < count; ++i) use(pictures.next());
///
/// At most `ahead` items wait in memory. `threads` of 0 means one for each core. With 1, no thread
/// is started and `next` does the work itself, which is also how to step through it in a debugger.
template <class Item>
class Prefetch {
public:
    Prefetch(int count, int threads, int ahead, std::function<Item(int)> make)
        : make_(std::move(make)), count_(count) {
        if (threads <= 0) threads = usable_cores();
        if (threads <= 1 || count <= 1) return;
        slots_.resize(ahead > threads ? ahead : threads);
        try {
            for (int t = 0; t < threads && t < count; ++t)
                workers_.emplace_back([this] { work(); });
        } catch (...) {
            finish();
            throw;
        }
    }
    Prefetch(const Prefetch&) = delete;
    Prefetch& operator=(const Prefetch&) = delete;
    ~Prefetch() { finish(); }

    /// The next item. If making it threw, that is thrown here, and later items can still be had.
    Item next() {
        if (workers_.empty()) return make_(taken_++);
        std::unique_lock lock(mutex_);
        Slot& slot = slots_[taken_ % slots_.size()];
        changed_.wait(lock, [&] { return slot.item || slot.error; });
        ++taken_;
        changed_.notify_all();  // workers wake once the lock is free, and by then so is the slot
        if (!slot.item) std::rethrow_exception(std::exchange(slot.error, nullptr));
        Item item = std::move(*slot.item);
        slot.item.reset();
        return item;
    }

private:
    struct Slot {
        std::optional<Item> item;
        std::exception_ptr error;
    };

    void work() {
        const int room = static_cast<int>(slots_.size());
        std::unique_lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [&] { return started_ == count_ || started_ - taken_ < room; });
            if (started_ == count_) return;
            const int index = started_++;
            lock.unlock();
            Slot made;
            try {
                made.item.emplace(make_(index));
            } catch (...) {
                made.error = std::current_exception();
            }
            lock.lock();
            slots_[index % room] = std::move(made);
            changed_.notify_all();
        }
    }

    void finish() {
        {
            const std::lock_guard lock(mutex_);
            started_ = count_;  // nothing more is begun
        }
        changed_.notify_all();
        for (std::thread& worker : workers_) worker.join();
    }

    std::function<Item(int)> make_;
    int count_, started_ = 0, taken_ = 0;
    std::vector<Slot> slots_;  // a ring: item i waits in slot i % size
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::thread> workers_;
};

}  // namespace glassnet
