#include "in_order.hpp"

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <future>
#include <mutex>
#include <utility>
#include <vector>

namespace glassnet::cli {
namespace {

class OrderedJobs {
public:
    OrderedJobs(int threads, const std::function<Job()>& next_job)
        : next_job_(next_job), waiting_(4 * static_cast<std::size_t>(threads)) {}

    void work() {
        for (std::size_t number = 0; const Job job = take(number);) {
            Finish finish;
            try {
                finish = job();
            } catch (...) {
                finish = [error = std::current_exception()] { std::rethrow_exception(error); };
            }
            hand_in(number, std::move(finish));
        }
    }

    std::exception_ptr failure;

private:
    /// `next_job` may wait for input, so it has a mutex of its own, and results go on flowing.
    Job take(std::size_t& number) {
        const std::lock_guard input(input_mutex_);
        {
            std::unique_lock lock(mutex_);
            room_.wait(lock, [&] { return failure || taken_ - finished_ < waiting_.size(); });
            if (failure || exhausted_) return {};
        }
        number = taken_++;
        exhausted_ = true;
        try {
            Job job = next_job_();
            exhausted_ = !job;
            return job;
        } catch (...) {
            return
                [error = std::current_exception()]() -> Finish { std::rethrow_exception(error); };
        }
    }

    void hand_in(std::size_t number, Finish finish) {
        const std::lock_guard lock(mutex_);
        slot(number) = finish ? std::move(finish) : Finish([] {});
        try {
            for (; !failure && slot(finished_); ++finished_) std::exchange(slot(finished_), {})();
        } catch (...) {
            failure = std::current_exception();
        }
        room_.notify_one();
    }

    Finish& slot(std::size_t number) { return waiting_[number % waiting_.size()]; }

    std::mutex input_mutex_;  // guards the next three
    const std::function<Job()>& next_job_;
    std::size_t taken_ = 0;
    bool exhausted_ = false;

    std::mutex mutex_;  // guards the rest
    std::condition_variable room_;
    std::vector<Finish> waiting_;
    std::size_t finished_ = 0;
};

}  // namespace

void run_in_order(int threads, const std::function<Job()>& next_job) {
    OrderedJobs jobs(threads, next_job);
    {
        std::vector<std::future<void>> helpers(threads - 1);  // each waits as it is destroyed
        for (auto& helper : helpers) helper = std::async(std::launch::async, [&] { jobs.work(); });
        jobs.work();
    }
    if (jobs.failure) std::rethrow_exception(jobs.failure);
}

}  // namespace glassnet::cli
