#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "denormals.hpp"

namespace glassnet::fast {

/// Runs numbered tasks on the calling thread and `threads - 1` others. Tasks are claimed, not
/// dealt out, so nobody waits for a worker that the system has not scheduled.
class ThreadPool {
public:
    explicit ThreadPool(int threads) {
        try {
            for (int worker = 1; worker < threads; ++worker) {
                workers_.emplace_back([this, worker] { serve(worker); });
            }
        } catch (...) {
            stop();
            throw;
        }
    }
    ~ThreadPool() { stop(); }
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    int threads() const { return static_cast<int>(workers_.size()) + 1; }

    /// Calls `work(task, worker)` for each task below `tasks`, and returns when all are done.
    /// A caller that finds the pool busy does its tasks alone.
    template <class Work>
    void run(int tasks, const Work& work) {
        run({tasks, &work, [](const void* self, int task, int worker) {
                 (*static_cast<const Work*>(self))(task, worker);
             }});
    }

private:
    struct Job {
        int tasks = 0;
        const void* work = nullptr;
        void (*call)(const void* work, int task, int worker) = nullptr;
    };

    /// The next layer comes within microseconds, and waking a sleeper takes tens of them.
    static constexpr std::chrono::microseconds patience{300};

    void run(const Job& job) {
        const FlushDenormals flushing;
        if (job.tasks < 2 || workers_.empty() || busy_.exchange(true)) {
            for (int task = 0; task < job.tasks; ++task) job.call(job.work, task, 0);
            return;
        }
        job_ = job;
        unfinished_ = job.tasks;
        unclaimed_ = job.tasks;
        if (sleepers_ > 0) wake(alarm_);
        help(0);
        wait_for_workers();
        const std::exception_ptr failure = std::exchange(failure_, nullptr);
        busy_ = false;
        if (failure) std::rethrow_exception(failure);
    }

    /// Yielding here would hand this core to any other busy program for milliseconds.
    void wait_for_workers() {
        const auto bedtime = std::chrono::steady_clock::now() + patience;
        while (std::chrono::steady_clock::now() < bedtime) {
            if (unfinished_ == 0) return;
        }
        sleep_until([this] { return unfinished_ == 0; }, waiting_callers_, finished_);
    }

    void help(int worker) {
        for (int left = unclaimed_; left > 0; left = unclaimed_) {
            if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
            try {
                job_.call(job_.work, job_.tasks - left, worker);
            } catch (...) {
                const std::lock_guard lock(mutex_);
                failure_ = std::current_exception();
            }
            if (--unfinished_ == 0 && waiting_callers_ > 0) wake(finished_);
        }
    }

    void serve(int worker) {
        const FlushDenormals flushing;
        const auto wanted = [this] { return unclaimed_ > 0 || stopping_; };
        while (!stopping_) {
            help(worker);
            const auto bedtime = std::chrono::steady_clock::now() + patience;
            while (!wanted() && std::chrono::steady_clock::now() < bedtime) {
                std::this_thread::yield();
            }
            if (!wanted()) sleep_until(wanted, sleepers_, alarm_);
        }
    }

    template <class Condition>
    void sleep_until(const Condition& holds, std::atomic<int>& asleep,
                     std::condition_variable& bell) {
        std::unique_lock lock(mutex_);
        ++asleep;
        bell.wait(lock, holds);
        --asleep;
    }

    void wake(std::condition_variable& bell) {
        const std::lock_guard lock(mutex_);
        bell.notify_all();
    }

    void stop() {
        stopping_ = true;
        wake(alarm_);
        for (std::thread& worker : workers_) worker.join();
    }

    Job job_;
    std::exception_ptr failure_;
    std::atomic<int> unclaimed_ = 0, unfinished_ = 0, sleepers_ = 0, waiting_callers_ = 0;
    std::atomic<bool> busy_ = false, stopping_ = false;
    std::mutex mutex_;
    std::condition_variable alarm_, finished_;
    std::vector<std::thread> workers_;
};

}  // namespace glassnet::fast
