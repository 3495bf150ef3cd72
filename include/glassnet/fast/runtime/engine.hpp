#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "../../core/cores.hpp"
#include "../../models/run_options.hpp"
#include "../kernels/tables.hpp"
#include "map.hpp"
#include "thread_pool.hpp"

namespace glassnet::fast {

/// The part [first, last) of some pixels, rows or channels.
struct Range {
    int first = 0, last = 0;

    int size() const { return last - first; }
    Range next() const { return {last, last + size()}; }

    /// The i-th of `parts` nearly equal parts.
    Range part(int i, int parts) const {
        const auto edge = [&](std::int64_t k) {
            return first + static_cast<int>(size() * k / parts);
        };
        return {edge(i), edge(i + 1)};
    }

    /// Calls `body` with nearly equal pieces, none longer than `longest`.
    template <class Body>
    void in_pieces(int longest, const Body& body) const {
        const int pieces = (size() + longest - 1) / longest;
        for (int i = 0; i < pieces; ++i) body(part(i, pieces));
    }
};

/// One thread's share of a step.
struct Task {
    Range range;
    int number;
    const std::shared_ptr<BufferPool>& memory;  // this thread's own, so it stays in its cache

    Buffer scratch(int pixels, int channels) const {
        return BufferPool::borrow(memory, static_cast<std::size_t>(pixels) * channels);
    }
};

/// What the blocks of a fast network share: kernels, threads and memory. Copies share them too.
class Engine {
public:
    static constexpr int max_threads = 1024;

    Engine(const RunOptions& options, const Kernels& table)
        : kernels_(&table),
          precision_(options.precision),
          shared_(std::make_shared<Shared>(thread_count(options.threads))) {}

    const Kernels& kernels() const { return *kernels_; }
    Isa isa() const { return kernels_->isa; }
    Precision precision() const { return precision_; }
    int threads() const { return shared_->pool.threads(); }

    /// A map whose values are not set yet.
    Map map(const Shape& shape) const {
        return {shape, BufferPool::borrow(shared_->maps, shape.count())};
    }

    /// The same for packed weights. They stay, so the many small ones get no room to spare.
    Map weights(const Shape& shape) const {
        return {shape, BufferPool::borrow(shared_->maps, shape.count(), 64)};
    }

    /// A map that outlives the call that `x` was given to.
    Map keep(const View& x) const {
        if (x.map) return *x.map;
        Map copy = map(x.shape);
        split(x.shape.count(), 1, [&](const Task& task) {
            std::copy_n(x.data + task.range.first, task.range.size(),
                        copy.data() + task.range.first);
        });
        return copy;
    }

    /// Cuts `items` into `parts` ranges, and has the threads call `work` with a Task for each.
    template <class Work>
    void run(int items, int parts, const Work& work) const {
        shared_->pool.run(parts, [&](int part, int worker) {
            work(Task{Range{0, items}.part(part, parts), part, shared_->scratch[worker]});
        });
    }

    /// The same with a part for each thread, unless that is too little work to hand over.
    /// An item takes about `cost` multiply-adds.
    template <class Work>
    void split(int items, std::int64_t cost, const Work& work) const {
        constexpr std::int64_t least_work = 100'000;
        const std::int64_t worthwhile = 1 + items * cost / least_work;
        const int most = (std::min)(threads(), items);
        run(items, worthwhile < most ? static_cast<int>(worthwhile) : most, work);
    }

private:
    struct Shared {
        ThreadPool pool;
        std::shared_ptr<BufferPool> maps = std::make_shared<BufferPool>();
        std::vector<std::shared_ptr<BufferPool>> scratch;

        explicit Shared(int threads) : pool(threads), scratch(threads) {
            for (auto& own : scratch) own = std::make_shared<BufferPool>();
        }
    };

    static int thread_count(int asked) {
        if (asked < 0 || asked > max_threads) {
            throw Error("cannot run on " + std::to_string(asked) + " threads; ask for 1 to " +
                        std::to_string(max_threads) + ", or 0 for one on each core");
        }
        return asked > 0 ? asked : (std::min)(usable_cores(), max_threads);
    }

    const Kernels* kernels_;
    Precision precision_;
    std::shared_ptr<Shared> shared_;
};

}  // namespace glassnet::fast
