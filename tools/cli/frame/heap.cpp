#include "heap.hpp"

#include <cstdlib>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace glassnet::cli {

void use_large_pages() {
#ifdef __GLIBC__
    // The limits to which glibc's own grow in time: below them, blocks come from the heap and stay.
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 64 * megabyte);

    // Room for MobileNetV2 as it is read and as it is packed. What is never touched costs nothing.
    constexpr std::size_t room = std::size_t{31} * megabyte, page = 1 << 16;
    const std::unique_ptr<void, void (*)(void*)> block(std::malloc(room), std::free);
    void* start = block.get();
    std::size_t left = room;
    if (start && std::align(page, room - page, start, left))
        madvise(start, room - page, MADV_HUGEPAGE);
#endif
}

}  // namespace glassnet::cli
