#pragma once

#include <functional>

namespace glassnet::cli {

/// What remains of a job once its work is done, such as printing the result.
using Finish = std::function<void()>;
using Job = std::function<Finish()>;

/// Takes jobs from `next_job` until it returns an empty one, and runs them side by side on
/// `threads` threads, the caller's included. `next_job` is called by one thread at a time, and so
/// is each `Finish`, in the order of the jobs. Only a few jobs for each thread are ever under way,
/// so memory stays level. An exception is rethrown here, after all earlier jobs have finished.
void run_in_order(int threads, const std::function<Job()>& next_job);

}  // namespace glassnet::cli
