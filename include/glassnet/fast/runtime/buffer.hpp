#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

namespace glassnet::fast {

/// Floats that start on a cache line, and are not set to anything.
struct FreeAligned {
    static constexpr std::align_val_t alignment{64};
    void operator()(float* floats) const { ::operator delete(floats, alignment); }
};
using AlignedFloats = std::unique_ptr<float, FreeAligned>;

inline AlignedFloats allocate_floats(std::size_t count) {
    void* memory = ::operator new(count * sizeof(float), FreeAligned::alignment);
    return AlignedFloats(static_cast<float*>(memory));
}

/// Keeps the memory that one layer is done with for the next, so that a warm pass allocates nothing
/// and touches no fresh page.
class BufferPool {
    struct Block {
        AlignedFloats floats;
        std::size_t capacity = 0;
        std::atomic<int> users = 0;
        std::shared_ptr<BufferPool> home;  // set while the block is lent
    };

public:
    /// A loan. Copies share the floats, and the last one gives them back.
    class Buffer {
    public:
        Buffer() = default;
        explicit Buffer(Block* block) : block_(block) {
            if (block_) ++block_->users;
        }
        Buffer(const Buffer& other) : Buffer(other.block_) {}
        Buffer(Buffer&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
        Buffer& operator=(Buffer other) noexcept {
            std::swap(block_, other.block_);
            return *this;
        }
        ~Buffer() {
            if (!block_ || --block_->users > 0) return;
            const std::shared_ptr<BufferPool> home = std::move(block_->home);
            const std::lock_guard lock(home->mutex_);
            home->free_.push_back(block_);
        }

        float* data() const { return block_ ? block_->floats.get() : nullptr; }
        const std::shared_ptr<BufferPool>& pool() const { return block_->home; }

    private:
        Block* block_ = nullptr;
    };

    /// Lends at least `count` floats: the block given back last, if it is not far too large.
    /// Loans of up to `smallest` floats all share one size.
    static Buffer borrow(const std::shared_ptr<BufferPool>& pool, std::size_t count,
                         std::size_t smallest = 1 << 16) {
        const std::lock_guard lock(pool->mutex_);
        Block* block = pool->take(rounded((std::max)(count, smallest)));
        block->home = pool;
        return Buffer(block);
    }

private:
    /// Few distinct sizes, so that changing inputs cannot grow the pool without end. The pages
    /// beyond what is used are never touched, and cost nothing.
    static std::size_t rounded(std::size_t count) {
        const std::size_t step = std::bit_floor(count) / 4;
        return (count + step - 1) / step * step;
    }

    Block* take(std::size_t capacity) {
        for (auto place = free_.end(); place != free_.begin();) {
            Block* block = *--place;
            if (block->capacity < capacity || block->capacity >= 2 * capacity) continue;
            free_.erase(place);
            return block;
        }
        auto block = std::make_unique<Block>();
        block->floats = allocate_floats(capacity);
        block->capacity = capacity;
        free_.reserve(blocks_.size() + 1);  // so that giving back cannot fail
        blocks_.push_back(std::move(block));
        return blocks_.back().get();
    }

    std::mutex mutex_;
    std::vector<std::unique_ptr<Block>> blocks_;
    std::vector<Block*> free_;
};

using Buffer = BufferPool::Buffer;

}  // namespace glassnet::fast
