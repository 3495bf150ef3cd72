#include <glassnet/models/mobilenet_v2.hpp>

#include "sweep.hpp"

// This counts calls to operator new.
// Sanitisers bring their own, and keep it.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)

#include <atomic>
#include <cstdlib>
#include <new>

namespace {
std::atomic<int> allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

TEST_CASE("a warm pass allocates only the fingerprint and the logits") {
    using namespace glassnet;
    const MobileNetV2<fast::Inference> network(MobileNetV2<>(10, {.width = 0.35}),
                                               fast::Inference({1}));
    const Tensor<float> x({1, 96, 96, 3});
    network.forward(x);
    network.forward(x);
    const int before = allocations;
    network.forward(x);
    CHECK(allocations - before == 2);
}

#endif
