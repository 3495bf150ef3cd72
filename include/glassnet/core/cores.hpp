#pragma once

#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace glassnet {

/// How many cores this program may use, which `taskset` or a container can make fewer than the
/// machine has. It is what 0 threads stands for.
inline int usable_cores() {
#if defined(__linux__) && defined(CPU_COUNT)  // Emscripten has the macro, but not the function
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    const unsigned all = std::thread::hardware_concurrency();  // 0 if unknown
    return all > 0 ? static_cast<int>(all) : 1;
}

}  // namespace glassnet
